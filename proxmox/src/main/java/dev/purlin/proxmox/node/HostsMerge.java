package dev.purlin.proxmox.node;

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

/** The three-way merge of a hosts file, address by address. */
final class HostsMerge {
    /** The entries to write. */
    final List<Entry> result = new ArrayList<>();

    /** Outside edits that the result does not keep. */
    final List<String> overwritten = new ArrayList<>();

    /** Outside edits that it keeps. */
    final List<String> leftAlone = new ArrayList<>();

    HostsMerge(List<Entry> recorded, List<Entry> live, List<Entry> declared) {
        Map<String, List<List<String>>> was = namesByAddress(recorded);
        Map<String, List<List<String>>> is = namesByAddress(live);
        Map<String, List<List<String>>> wanted = namesByAddress(declared);
        // A kept line must go back to the server, which may refuse it.
        Set<String> unwritable = live.stream()
                .filter(entry -> !HostsFile.isWritable(entry))
                .map(Entry::key)
                .collect(Collectors.toSet());
        var seen = new HashSet<String>();
        var kept = new HashSet<String>();
        for (Entry entry : Stream.concat(live.stream(), recorded.stream()).toList()) {
            String key = entry.key();
            if (seen.add(key)
                    && !Objects.equals(is.get(key), was.get(key))
                    && !Objects.equals(is.get(key), wanted.get(key))) {
                boolean keep = Objects.equals(was.get(key), wanted.get(key)) && !unwritable.contains(key);
                (keep ? leftAlone : overwritten).add("the entry for " + entry.address());
                if (keep) {
                    kept.add(key);
                }
            }
        }
        if (!inSameOrder(is, was) && !inSameOrder(is, wanted)) {
            overwritten.add("the order of the entries");
        }
        declared.stream().filter(entry -> !kept.contains(entry.key())).forEach(result::add);
        insertKept(live, kept);
    }

    /** Each kept line goes after the line that it follows now. */
    private void insertKept(List<Entry> live, Set<String> kept) {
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
    }

    private static boolean inSameOrder(Map<String, ?> a, Map<String, ?> b) {
        return a.keySet().stream()
                .filter(b::containsKey)
                .toList()
                .equals(b.keySet().stream().filter(a::containsKey).toList());
    }

    private static Map<String, List<List<String>>> namesByAddress(List<Entry> entries) {
        return entries.stream()
                .collect(Collectors.groupingBy(
                        Entry::key, LinkedHashMap::new, Collectors.mapping(Entry::hostnames, Collectors.toList())));
    }
}
