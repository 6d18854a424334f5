package dev.purlin.proxmox.firewall;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Step;
import dev.purlin.kit.Words;
import dev.purlin.kit.Write;
import dev.purlin.proxmox.client.Codec;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lifecycle of an {@link Ipset}. Members change one by one, so the set never stops existing. */
final class Ipsets extends Entries<Ipset> {
    Ipsets(Proxmox proxmox) {
        super(proxmox, "IP set", "ipset", "name");
    }

    @Override
    boolean takesOver() {
        return true;
    }

    @Override
    Optional<Ipset> load(Scope scope, JsonNode entry) {
        return item(scope, nameIn(entry))
                .find()
                .map(members -> new Ipset(scope, nameIn(entry), Loose.text(entry.path("comment")), decode(members)));
    }

    /** Exceptions come first and go last, so that the set never matches what neither of its versions does. */
    @Override
    List<Step> fill(Scope scope, Optional<Ipset> live, Ipset wanted, Write<Ipset> write) {
        Endpoint set = item(scope, wanted.name());
        Map<String, Ipset.Member> before = byKey(live.map(Ipset::cidrs).orElse(Set.of()));
        Map<String, Ipset.Member> after = byKey(wanted.cidrs());

        List<String> keys = Stream.concat(after.keySet().stream(), before.keySet().stream())
                .distinct()
                .filter(key -> !same(member(before, key), member(after, key)))
                .sorted(Comparator.comparingInt(key -> member(after, key)
                        .map(member -> member.nomatch() ? 0 : 1)
                        .orElseGet(() -> member(before, key).orElseThrow().nomatch() ? 3 : 2)))
                .toList();
        Step step = Step.of(
                "changing " + Words.count(keys.size(), "member"),
                () -> keys.forEach(key -> change(set, key, member(before, key), member(after, key))));
        return keys.isEmpty() ? List.of() : List.of(step.replanning());
    }

    /** The digest proves only that nothing changed since this read, so the read is held against the plan first. */
    private static void change(
            Endpoint set, String key, Optional<Ipset.Member> planned, Optional<Ipset.Member> wanted) {
        if (planned.isEmpty()) {
            set.post(Codec.encode(wanted.orElseThrow()));
            return;
        }
        JsonNode members = set.get();
        Optional<Ipset.Member> live = member(byKey(decode(members)), key);
        if (!same(live, planned)) {
            throw ProxmoxException.stale(
                    "someone else keeps changing the member " + planned.get().name());
        }
        Params params =
                wanted.map(member -> Codec.encode(member).without("cidr")).orElseGet(Params::none);
        set.at(live.orElseThrow().name())
                .sendOnce(wanted.isPresent() ? "PUT" : "DELETE", params.guardedBy(members.path(0)));
    }

    @Override
    void delete(Ipset known) {
        item(known.scope(), known.name()).with("force", true).delete();
    }

    private static boolean same(Optional<Ipset.Member> a, Optional<Ipset.Member> b) {
        return a.isPresent() ? b.filter(a.get()::hasDetailsOf).isPresent() : b.isEmpty();
    }

    private static Optional<Ipset.Member> member(Map<String, Ipset.Member> members, String key) {
        return Optional.ofNullable(members.get(key));
    }

    private static Map<String, Ipset.Member> byKey(Set<Ipset.Member> members) {
        return members.stream()
                .collect(Collectors.toMap(
                        Ipset.Member::key, member -> member, (first, again) -> first, LinkedHashMap::new));
    }

    private static Set<Ipset.Member> decode(JsonNode members) {
        return members.valueStream()
                .map(json -> Codec.decode(json, Ipset.Member.class))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
