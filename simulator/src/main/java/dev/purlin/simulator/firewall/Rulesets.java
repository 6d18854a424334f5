package dev.purlin.simulator.firewall;

import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.Guests;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** All firewall files of the cluster. */
final class Rulesets {
    final Ruleset datacenter = new Ruleset();

    private final Cluster cluster;
    private final Map<String, Ruleset> nodes = new HashMap<>();
    private final Map<Integer, Ruleset> withoutGuest = new HashMap<>();

    Rulesets(Cluster cluster) {
        this.cluster = cluster;
    }

    Ruleset node(String name) {
        return nodes.computeIfAbsent(name, unused -> new Ruleset());
    }

    /** Proxmox checks neither that the guest exists nor where it is. A file that it finds belongs to the next guest. */
    Ruleset guest(int vmid) {
        return cluster.part(Guests.class)
                .find(vmid)
                .map(guest -> guest.part(
                        Ruleset.class, () -> Objects.requireNonNullElseGet(withoutGuest.remove(vmid), Ruleset::new)))
                .orElseGet(() -> withoutGuest.computeIfAbsent(vmid, unused -> new Ruleset()));
    }

    /** A guest's file as it is now, as an action that gives it to a guest. An empty one replaces nothing. */
    Consumer<Guest> saved(Guest source) {
        var saved = new Ruleset();
        copy(guest(source.vmid()), saved);
        boolean empty =
                saved.options.isEmpty() && saved.rules.isEmpty() && saved.aliases.isEmpty() && saved.ipsets.isEmpty();
        return target -> {
            if (!empty) {
                copy(saved, guest(target.vmid()));
            }
        };
    }

    Stream<Ruleset> all() {
        return Stream.concat(
                Stream.concat(Stream.of(datacenter), nodes.values().stream()),
                cluster.part(Guests.class).all().stream().map(guest -> guest(guest.vmid())));
    }

    private static void copy(Ruleset from, Ruleset to) {
        to.options.removeAll().setAll(from.options.deepCopy());
        to.rules.clear();
        from.rules.forEach(rule -> to.rules.add(rule.deepCopy()));
        to.aliases.clear();
        from.aliases.forEach((name, alias) -> to.aliases.put(name, alias.deepCopy()));
        to.ipsets.clear();
        from.ipsets.forEach((name, ipset) -> {
            var section = new Ruleset.Section();
            section.comment = ipset.comment;
            ipset.items.forEach(item -> section.items.add(item.deepCopy()));
            to.ipsets.put(name, section);
        });
    }
}
