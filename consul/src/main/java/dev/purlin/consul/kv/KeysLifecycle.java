package dev.purlin.consul.kv;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.kit.Create;
import dev.purlin.kit.Lifecycle;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Problems;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.Words;
import dev.purlin.kit.Write;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.PropertyPath;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

final class KeysLifecycle implements Lifecycle<Keys> {
    // The keys are the identity, so every resource has the same ID.
    private static final String ID = "consul";

    private final Consul root;

    KeysLifecycle(Consul consul) {
        this.root = consul;
    }

    @Override
    public void review(Optional<Keys> recorded, Keys declared, Problems problems) {
        Limits limits = Limits.of(root.in(declared.place()));
        int index = 0;
        for (Keys.Entry entry : declared.keys()) {
            limits.review(
                    entry.key(),
                    entry.content().value(),
                    new PropertyPath(List.of("keys", index++, "value")),
                    problems);
        }
    }

    @Override
    public String create(Create<Keys> create) {
        var none = new Keys(Set.of(), Map.of(), create.declared().place());
        write(create, none, false, () -> create.exists(ID), plan -> {});
        return ID;
    }

    @Override
    public Optional<Keys> read(Ref<Keys> ref) {
        Keys known = ref.known();
        Consul consul = root.in(ref);
        Map<String, Stored> live =
                new KeyReader(consul).keys(known.paths(entry -> true).toList());
        KeyReader.warnOfBinary(live);
        var entries = new LinkedHashSet<Keys.Entry>();
        for (Keys.Entry entry : known.keys()) {
            Stored stored = live.get(entry.key());
            if (!entry.writes()) {
                entries.add(entry);
            } else if (stored != null) {
                entries.add(entry.holding(stored.content()));
            } else if (!ref.isRecorded()) {
                throw new ProviderException("there is no key " + entry.key());
            }
        }
        return Optional.of(new Keys(
                entries, variables(known, Map.of(), live), known.place().resolved(consul)));
    }

    @Override
    public void update(Update<Keys> update) {
        write(update, update.recorded(), update.resumes(), () -> {}, plan -> {
            update.overwrites(plan.overwritten);
            update.leavesAlone(plan.leftAlone);
        });
    }

    private void write(Write<Keys> write, Keys recorded, boolean resuming, Runnable begun, Consumer<KeyPlan> judge) {
        Keys declared = write.declared();
        Consul consul = root.in(declared.place());
        Map<String, Content> wanted = declared.contents();
        Set<String> kept = declared.paths(entry -> true).collect(Collectors.toSet());
        var writer = new KeyWriter(consul);
        var live = new HashMap<String, Stored>();
        writer.claim(wanted.keySet());
        try {
            writer.converge(() -> {
                List<String> removed = recorded.paths(Keys.Entry::delete)
                        .filter(key -> !kept.contains(key) && !writer.isClaimed(key))
                        .toList();
                live.clear();
                live.putAll(new KeyReader(consul)
                        .keys(Stream.concat(kept.stream(), removed.stream()).toList()));
                var plan = new KeyPlan(recorded.contents(), live, wanted, removed, resuming);
                judge.accept(plan);
                // A refresh cannot show a key that the state lacks, so a new entry is treated as a create is.
                if (!plan.taken.isEmpty()) {
                    Operation.warn("overwriting " + Words.some(plan.taken) + ", which already held something else");
                }
                return plan.operations;
            });
        } catch (RuntimeException e) {
            if (!writer.done().isEmpty()) {
                var reached = new LinkedHashSet<Keys.Entry>();
                declared.keys().stream()
                        .filter(entry -> writer.done().contains(entry.key()))
                        .forEach(reached::add);
                recorded.keys().stream()
                        .filter(entry -> !writer.done().contains(entry.key()))
                        .forEach(reached::add);
                begun.run();
                write.reached(new Keys(reached, recorded.var(), declared.place().resolved(consul)));
            }
            throw e;
        }
        write.finished(new Keys(
                declared.keys(),
                variables(declared, wanted, live),
                declared.place().resolved(consul)));
    }

    private static Map<String, String> variables(Keys keys, Map<String, Content> written, Map<String, Stored> live) {
        var variables = new LinkedHashMap<String, String>();
        for (Keys.Entry entry : keys.keys()) {
            Optional<Content> content = Optional.ofNullable(written.get(entry.key()))
                    .or(() -> Optional.ofNullable(live.get(entry.key())).map(Stored::content));
            entry.name()
                    .filter(name -> !name.isEmpty())
                    .ifPresent(name -> variables.put(name, GetKeys.valueOr(content, entry.fallback())));
        }
        return variables;
    }

    @Override
    public void delete(Ref<Keys> ref) {
        new KeyWriter(root.in(ref))
                .removeAll(ref.known().paths(Keys.Entry::delete).toList());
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
                .topLevel()
                .filter(name -> !name.endsWith("/"))
                .map(key -> new Listed(Json.text(Json.array().add(key)), key))
                .toList();
    }
}
