package dev.purlin.simulator.firewall;

import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.guest.Guests;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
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

    Stream<Ruleset> all() {
        return Stream.concat(
                Stream.concat(Stream.of(datacenter), nodes.values().stream()),
                cluster.part(Guests.class).all().stream().map(guest -> guest(guest.vmid())));
    }
}
