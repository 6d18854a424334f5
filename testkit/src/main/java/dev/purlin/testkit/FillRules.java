package dev.purlin.testkit;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;

/** What a {@link Fill} was told about properties, by the pattern of their paths. */
final class FillRules<T> {
    private final Deque<Map.Entry<String, T>> newestFirst = new ArrayDeque<>();

    static String join(String path, String name) {
        return path.isEmpty() ? name : path + "." + name;
    }

    static boolean matches(String pattern, String path) {
        return pattern.startsWith("*.")
                ? ("." + path).endsWith(pattern.substring(1))
                : pattern.equals(path) || pattern.equals("*");
    }

    void put(String pattern, T rule) {
        newestFirst.addFirst(Map.entry(pattern, rule));
    }

    void putAll(T rule, String... patterns) {
        Arrays.stream(patterns).forEach(pattern -> put(pattern, rule));
    }

    Optional<T> find(String path) {
        return newestFirst.stream()
                .filter(rule -> matches(rule.getKey(), path))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    boolean has(String path) {
        return find(path).isPresent();
    }
}
