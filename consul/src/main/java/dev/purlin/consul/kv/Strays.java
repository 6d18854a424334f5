package dev.purlin.consul.kv;

import dev.purlin.consul.client.Consul;
import dev.purlin.kit.Address;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The keys that no resource covers: top folders with nothing managed in them, and the other keys one by one. */
record Strays(Set<String> folders, List<String> keys) {
    static Address prefix(Consul consul, String prefix) {
        return consul.addressOf("key prefix", prefix);
    }

    static Strays of(Consul consul, Predicate<Address> covered) {
        // Keys share most of their beginnings.
        var prefixes = new HashMap<String, Boolean>();
        Map<Boolean, List<String>> keys = new KeyReader(consul)
                .adoptable(key -> true).stream()
                        .collect(Collectors.partitioningBy(key -> covered.test(consul.addressOf("key", key))
                                || IntStream.rangeClosed(0, key.length())
                                        .anyMatch(end -> prefixes.computeIfAbsent(
                                                key.substring(0, end), start -> covered.test(prefix(consul, start))))));
        Set<String> mixed = keys.getOrDefault(true, List.of()).stream()
                .map(Strays::folderOf)
                .collect(Collectors.toSet());
        var strays = new Strays(new LinkedHashSet<>(), new ArrayList<>());
        for (String key : keys.getOrDefault(false, List.of())) {
            String folder = folderOf(key);
            if (folder.length() < 2 || mixed.contains(folder)) {
                strays.keys().add(key);
            } else {
                strays.folders().add(folder);
            }
        }
        return strays;
    }

    private static String folderOf(String key) {
        return key.substring(0, key.indexOf('/') + 1);
    }
}
