package dev.purlin.consul.rules;

import com.google.common.collect.Sets;
import dev.purlin.kit.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The rules of one policy, and what is wrong with their text. */
public record Policy(Map<Selector, Level> rules, List<Fault> faults) {
    /** {@code text} quotes the document. */
    public record Fault(int line, String text) {}

    public static Policy parse(String text) {
        var reader = new Reader(new LinkedHashMap<>(), new ArrayList<>());
        try {
            reader.read(text.stripLeading().startsWith("{") ? JsonItems.of(text) : HclItems.of(text), "");
        } catch (Item.Unreadable e) {
            reader.faults.add(new Fault(e.line, String.valueOf(e.getMessage())));
        }
        return new Policy(reader.rules, reader.faults);
    }

    private record Reader(Map<Selector, Level> rules, List<Fault> faults) {
        private static final String PREFIX = "_prefix";
        private static final Set<String> SCOPES = Set.of("namespace", "partition");
        private static final List<String> KINDS = Stream.concat(
                        Selector.WHOLE.stream(),
                        Sets.union(Selector.NAMED, SCOPES).stream().flatMap(kind -> Stream.of(kind, kind + PREFIX)))
                .sorted()
                .toList();

        void read(List<Item> items, String scope) {
            // A kind without names is one field, so the last statement of it counts.
            var whole = new LinkedHashMap<String, Item>();
            for (Item item : items) {
                String kind = item.word().replaceFirst(PREFIX + "$", "");
                if (Selector.WHOLE.contains(item.word())
                        || (!scope.isEmpty() && item.word().equals("policy"))) {
                    whole.put(item.word(), item);
                } else if (Selector.NAMED.contains(kind) || SCOPES.contains(kind)) {
                    for (Item named : named(item)) {
                        read(
                                named,
                                new Selector(
                                        scope,
                                        kind,
                                        item.word().endsWith(PREFIX),
                                        named.keys().get(0)));
                    }
                } else {
                    ignored(item, "kind of rule", KINDS);
                }
            }
            whole.forEach((kind, item) -> add(new Selector(scope, kind, false, ""), item));
        }

        /** A name may follow its kind, or stand inside a block of that kind, as it does in JSON. */
        private List<Item> named(Item item) {
            if (item.keys().size() == 1 && item.body().isEmpty()) {
                faults.add(new Fault(
                        item.line(),
                        item.word() + " takes a name and a block, as in " + item.word()
                                + " \"name\" { policy = \"read\" }"));
            }
            return item.keys().size() > 1
                    ? List.of(item.withoutFirstKey())
                    : item.body().orElse(List.of());
        }

        private void read(Item named, Selector selector) {
            // Consul takes key { policy = "read" } for a rule about the key "policy".
            List<Item> fields = named.keys().size() > 1
                    ? List.of(named.withoutFirstKey())
                    : named.body().orElse(List.of(named));
            if (SCOPES.contains(selector.kind())) {
                read(fields, selector.toString());
                return;
            }
            boolean hasIntentions = selector.kind().matches("service|identity");
            List<String> known =
                    hasIntentions ? List.of("policy", "intentions", "sentinel") : List.of("policy", "sentinel");
            var last = new HashMap<String, Item>();
            fields.forEach(field -> last.put(field.word(), field));
            List<Item> unknown = fields.stream()
                    .filter(field -> !known.contains(field.word()))
                    .toList();
            unknown.forEach(field -> ignored(field, "field of " + selector.kind() + " rules", known));
            Optional<Item> policy = Optional.ofNullable(last.get("policy"))
                    .filter(field -> !field.text().equals(Optional.of("")));
            if (policy.isEmpty() && unknown.isEmpty()) {
                faults.add(new Fault(named.line(), selector + " has no policy"));
            }
            policy.ifPresent(field -> add(selector, field));
            if (selector.kind().equals("service") && last.containsKey("intentions")) {
                add(selector.of(Selector.INTENTION), last.get("intentions"));
            }
        }

        private void add(Selector selector, Item field) {
            List<Level> levels = Stream.of(Level.values())
                    .filter(level -> level != Level.LIST || selector.kind().equals("key"))
                    .toList();
            String word = field.text().orElse("?");
            Optional<Level> level = levels.stream()
                    .filter(one -> one.word().equalsIgnoreCase(word))
                    .findFirst();
            level.ifPresent(found -> rules.merge(selector, found, Level::beside));
            if (level.isEmpty() && !word.isEmpty()) {
                List<String> words = levels.stream().map(Level::word).toList();
                faults.add(new Fault(
                        field.line(),
                        (field.text().isPresent()
                                        ? "\"" + word + "\" is no policy for "
                                        : "a word in quotes must be the policy for ")
                                + selector.kind()
                                + hint(word, words)));
            }
        }

        private void ignored(Item item, String what, List<String> known) {
            faults.add(new Fault(
                    item.line(),
                    item.keys().get(0) + " is no " + what + ", so Consul ignores it" + hint(item.word(), known)));
        }

        private static String hint(String typed, List<String> known) {
            return Words.nearest(Words.quote(typed), known)
                    .map(near -> "; did you mean " + near + "?")
                    .orElse("; use one of " + String.join(", ", known));
        }
    }
}
