package dev.purlin.consul.kv;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Demands;
import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Delete;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Plan;
import dev.purlin.kit.Problems;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.Words;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.PropertyPath;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

final class KeySets extends KeyLifecycle<Keys> {
    // The keys are the identity, so every resource has the same ID.
    private static final String ID = "consul";

    KeySets(Consul consul) {
        super(consul);
    }

    @Override
    public void review(Optional<Keys> recorded, Keys declared, Problems problems) {
        Limits limits = Limits.of(root.in(declared.place()));
        int index = 0;
        for (Keys.Entry entry : declared.keys()) {
            limits.review(
                    entry.key(),
                    entry.content(),
                    new PropertyPath(List.of("keys", index++, entry.isEncoded() ? "valueBase64" : "value")),
                    problems);
        }
    }

    @Override
    public Plan planCreate(Create<Keys> create) {
        if (!create.problems().isKnown("")) {
            return Plan.of();
        }
        Keys declared = create.declared();
        Consul consul = scoped(create);
        var changes = new KeyChanges(
                        Map.of(),
                        new KeyReader(consul).keys(declared.paths(entry -> true).toList()),
                        declared.contents(),
                        Set.of())
                .seeding(declared.contents(Keys.Entry::isSeed));
        overwriting(changes).map(Existing::takenOver).ifPresent(create::meets);
        return writing(
                create,
                Optional.empty(),
                consul,
                changes,
                () -> create.exists(ID),
                () -> result(declared, changes, consul));
    }

    @Override
    public Optional<Keys> read(Ref<Keys> ref) {
        Keys known = ref.known();
        Consul consul = root.in(ref);
        Map<String, Stored> live =
                new KeyReader(consul).keys(known.paths(entry -> true).toList());

        known.paths(entry -> entry.writes() && !ref.isRecorded() && !live.containsKey(entry.key()))
                .forEach(key -> {
                    throw new ProviderException("there is no key " + key);
                });
        note(ref, newest(live));
        return Optional.of(seen(known, live, consul));
    }

    private static Keys seen(Keys known, Map<String, Stored> live, Consul consul) {
        var entries = new LinkedHashSet<Keys.Entry>();
        for (Keys.Entry entry : known.keys()) {
            Stored stored = live.get(entry.key());
            if (!entry.writes() || entry.isSeed()) {
                entries.add(entry);
            } else if (stored != null) {
                entries.add(entry.holding(stored.content()));
            }
        }
        return new Keys(entries, variables(known, Map.of(), live), known.place().resolved(consul));
    }

    @Override
    public Plan planUpdate(Update<Keys> update) {
        if (!update.problems().isKnown("")) {
            return Plan.of();
        }
        Keys recorded = update.recorded();
        Keys declared = update.declared();
        Consul consul = scoped(update);
        Set<String> written = recorded.contents(Keys.Entry::writes).keySet();
        Set<String> kept = declared.paths(entry -> true).collect(Collectors.toSet());
        Set<String> deletable = Stream.concat(Stream.of(recorded), update.earlier().stream())
                .flatMap(state -> state.paths(Keys.Entry::delete))
                .filter(key -> !kept.contains(key))
                .collect(Collectors.toSet());
        Map<String, Stored> live = new KeyReader(consul).keys(Sets.union(kept, deletable));
        Stream<String> ours = Stream.concat(
                recorded.paths(Keys.Entry::delete),
                leftBehind(update.earlier().stream().map(Keys::contents), live));
        Set<String> removed = unclaimed(consul, ours.filter(deletable::contains), update::claimed);
        // A refresh cannot show a key that the state lacks, so a new entry is treated as a create is.
        KeyChanges changes = KeyChanges.merged(
                        update, seen(recorded, live, consul), Keys::contents, live, own(update, removed, live))
                .seeding(Maps.filterKeys(declared.contents(Keys.Entry::isSeed), key -> !written.contains(key)));
        overwriting(changes).ifPresent(Operation::warn);
        return writing(
                update, Optional.of(recorded), consul, changes, () -> {}, () -> result(declared, changes, consul));
    }

    private static Optional<String> overwriting(KeyChanges changes) {
        return Optional.of(changes.taken())
                .filter(taken -> !taken.isEmpty())
                .map(taken -> "overwriting " + Words.some(taken) + ", which already held something else");
    }

    private static Keys result(Keys declared, KeyChanges changes, Consul consul) {
        Map<String, Content> written = declared.contents();
        written.putAll(changes.wanted());
        return new Keys(
                declared.keys(),
                variables(declared, written, changes.live()),
                declared.place().resolved(consul));
    }

    @Override
    Keys partly(Optional<Keys> recorded, Keys declared, Predicate<String> made, Consul consul) {
        Set<Keys.Entry> reached = Stream.concat(
                        declared.keys().stream().filter(entry -> made.test(entry.key())),
                        recorded.stream().flatMap(old -> old.keys().stream()).filter(entry -> !made.test(entry.key())))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        return new Keys(
                reached,
                recorded.map(Keys::var).orElse(Map.of()),
                declared.place().resolved(consul));
    }

    @Override
    public List<Need> needs(Act act, Keys keys, Look look) {
        var demands = new Demands(root, act, keys.place());
        keys.keys().forEach(entry -> demands.atMost("key", entry.key(), false, entry.writes() || entry.delete()));
        return demands.all();
    }

    @Override
    Stream<String> keys(Keys keys) {
        return keys.paths(entry -> entry.writes() || entry.delete());
    }

    private static Map<String, String> variables(Keys keys, Map<String, Content> written, Map<String, Stored> live) {
        var variables = new LinkedHashMap<String, String>();
        for (Keys.Entry entry : keys.keys()) {
            Optional<Content> content = Optional.ofNullable(written.get(entry.key()))
                    .or(() -> Optional.ofNullable(live.get(entry.key())).map(Stored::content));
            entry.name()
                    .filter(name -> !name.isEmpty())
                    .ifPresent(name -> GetKeys.valueOr(content, entry.fallback())
                            .text()
                            .ifPresent(text -> variables.put(name, text)));
        }
        return variables;
    }

    @Override
    public Plan planDelete(Delete<Keys> delete) {
        Keys known = delete.ref().known();
        return removing(() -> remove(
                delete,
                known.paths(Keys.Entry::delete),
                new KeyReader(root.in(delete.ref()))
                        .keys(known.paths(Keys.Entry::delete).toList())));
    }

    @Override
    public Ref<Keys> locate(Ref<Keys> given) {
        if (!given.known().keys().isEmpty()) {
            return given.withId(ID);
        }
        return given.withId(ID)
                .with(
                        "keys",
                        paths(given.id())
                                .map(path -> Map.of("path", GetKeys.key(path)))
                                .toList());
    }

    /** The JSON form is for paths that have commas. */
    private static Stream<String> paths(String importId) {
        try {
            List<String> paths = importId.startsWith("[")
                    ? Json.parse(importId).valueStream().map(JsonNode::asText).toList()
                    : Pattern.compile(",")
                            .splitAsStream(importId)
                            .map(String::strip)
                            .toList();
            if (!paths.isEmpty()
                    && paths.stream().noneMatch(path -> GetKeys.key(path).isEmpty())) {
                return paths.stream();
            }
        } catch (IllegalArgumentException notJson) {
            // Refused below.
        }
        throw new ProviderException("the ID of Keys lists their paths, as app/a,app/b or as a JSON array of strings");
    }

    @Override
    public List<Listed> list() {
        return new KeyReader(root)
                .adoptable(key -> !key.contains("/")).stream()
                        .map(KeySets::listed)
                        .toList();
    }

    @Override
    public List<Listed> strays(Supplier<List<Listed>> uncovered, Predicate<Address> covered) {
        return Strays.of(root, covered).keys().stream().map(KeySets::listed).toList();
    }

    private static Listed listed(String key) {
        return new Listed(Json.text(Json.array().add(key)), key);
    }
}
