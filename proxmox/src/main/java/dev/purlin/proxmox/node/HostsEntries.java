package dev.purlin.proxmox.node;

import com.google.common.collect.Sets;
import dev.purlin.kit.Update;
import dev.purlin.proxmox.node.Hosts.Entry;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The entries of a hosts file as parts that merge: one for each address. */
final class HostsEntries {
    private HostsEntries() {}

    /** The entries to write: the declared ones, with the outside edits that stay in their places among them. */
    static List<Entry> merged(Update<Hosts> update, Hosts live) {
        Map<String, List<List<String>>> is = byAddress(live);
        Map<String, List<List<String>>> wanted = byAddress(update.declared());
        Map<String, String> spellings = Stream.concat(live.entry().stream(), update.recorded().entry().stream())
                .collect(Collectors.toMap(Entry::key, Entry::address, (first, again) -> first));
        Map<String, List<List<String>>> merged =
                update.onto(live, HostsEntries::byAddress, key -> "the entry for " + spellings.getOrDefault(key, key));
        var kept = new HashSet<>(Sets.filter(
                Sets.union(is.keySet(), wanted.keySet()), key -> !Objects.equals(merged.get(key), wanted.get(key))));

        // A line that stays must go back to the server, which may refuse it.
        var lost = new ArrayList<String>();
        for (Entry entry : live.entry()) {
            if (!HostsFile.isWritable(entry) && kept.remove(entry.key())) {
                lost.add("the entry for " + entry.address());
            }
        }
        if (!inSameOrder(is, byAddress(update.recorded())) && !inSameOrder(is, wanted)) {
            lost.add("the order of the entries");
        }
        update.overwrites(lost);
        return arranged(update.declared().entry(), live.entry(), kept);
    }

    /** Each kept line goes after the line that it follows now. */
    private static List<Entry> arranged(List<Entry> declared, List<Entry> live, Set<String> kept) {
        var result = new ArrayList<>(
                declared.stream().filter(entry -> !kept.contains(entry.key())).toList());
        var keys = new ArrayList<>(result.stream().map(Entry::key).toList());
        int next = 0;
        for (Entry entry : live) {
            if (kept.contains(entry.key())) {
                keys.add(next, entry.key());
                result.add(next++, entry);
            } else {
                next += keys.subList(next, keys.size()).indexOf(entry.key()) + 1;
            }
        }
        return result;
    }

    private static boolean inSameOrder(Map<String, ?> a, Map<String, ?> b) {
        return a.keySet().stream()
                .filter(b::containsKey)
                .toList()
                .equals(b.keySet().stream().filter(a::containsKey).toList());
    }

    private static Map<String, List<List<String>>> byAddress(Hosts hosts) {
        return hosts.entry().stream()
                .collect(Collectors.groupingBy(
                        Entry::key, LinkedHashMap::new, Collectors.mapping(Entry::hostnames, Collectors.toList())));
    }
}
