package dev.purlin.consul.kv;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Demands;
import dev.purlin.kit.Act;
import dev.purlin.kit.Addition;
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
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.Words;
import dev.purlin.kit.Write;
import dev.purlin.kit.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

final class KeyPrefixes extends KeyLifecycle<KeyPrefix> {
    private static final String WHOLE_STORE = "/";

    KeyPrefixes(Consul consul) {
        super(consul);
    }

    @Override
    public void review(Optional<KeyPrefix> recorded, KeyPrefix declared, Problems problems) {
        String prefix = declared.pathPrefix();
        if (recorded.isEmpty() && !prefix.isEmpty() && !prefix.endsWith("/")) {
            problems.warn("pathPrefix", "has no final slash, so it also covers keys such as " + prefix + "-other/key");
        }
        Limits limits = Limits.of(root.in(declared.place()));
        declared.values().forEach(value -> limits.review(value.key(), value.content(), value.property(), problems));
    }

    @Override
    public Value expand(Value inputs, Problems problems) {
        return new Subkeys(inputs, problems).expanded();
    }

    @Override
    public Plan planCreate(Create<KeyPrefix> create) {
        if (!create.problems().isKnown("")) {
            return Plan.of();
        }
        KeyPrefix declared = create.declared();
        String id = declared.pathPrefix().isEmpty() ? WHOLE_STORE : declared.pathPrefix();
        Consul consul = scoped(create);
        Map<String, Content> wanted = declared.contents();
        Map<String, Stored> live = tree(create, consul, Set.of());
        var changes = new KeyChanges(Map.of(), live, wanted, Set.of());
        // Keys that are exactly as declared come from an interrupted run or a renamed resource, and nothing is lost.
        List<String> foreign = Stream.concat(
                        changes.taken().stream(),
                        live.keySet().stream().filter(key -> !create.isReplanned() && !wanted.containsKey(key)))
                .toList();
        if (!foreign.isEmpty()) {
            create.meets(Existing.refused(
                    "pathPrefix already holds " + Words.count(foreign.size(), "other key") + " (" + Words.some(foreign)
                            + ")",
                    "import it with the ID " + id + ", or remove them"));
        } else if (!create.isReplanned() && !live.isEmpty()) {
            create.meets(Existing.takenOver(
                    "taking over " + Words.count(live.size(), "key") + " already stored as declared"));
        }
        return writing(
                create,
                Optional.empty(),
                consul,
                changes,
                () -> create.exists(id),
                () -> declared.with(wanted, consul));
    }

    @Override
    public Optional<KeyPrefix> read(Ref<KeyPrefix> ref) {
        KeyPrefix known = ref.known();
        Consul consul = root.in(ref);
        Map<String, Content> recorded = known.contents();
        Map<String, Stored> live = KeyReader.withoutLocks(
                new KeyReader(consul).tree(known.pathPrefix(), recorded.keySet()),
                recorded::containsKey,
                !ref.isRecorded());
        note(ref, newest(live));
        return Optional.of(known.with(seen(live, recorded, Map.of()), consul));
    }

    /** The contents, with flags where the program has a say in them, or where a key that it lacks has some. */
    private static Map<String, Content> seen(
            Map<String, Stored> live, Map<String, Content> recorded, Map<String, Content> declared) {
        var contents = new LinkedHashMap<String, Content>();
        live.forEach((key, stored) -> {
            Content known = recorded.getOrDefault(
                    key, declared.getOrDefault(key, stored.content().comparable()));
            Content content = stored.content().spelledAs(known);
            boolean flagged = known.flags().isPresent() || content.equals(declared.get(key));
            contents.put(key, flagged ? content : content.with(Optional.empty()));
        });
        return contents;
    }

    @Override
    public Plan planUpdate(Update<KeyPrefix> update) {
        if (!update.problems().isKnown("")) {
            return Plan.of();
        }
        KeyPrefix declared = update.declared();
        Consul consul = scoped(update);
        Map<String, Content> recorded = update.recorded().contents();
        Map<String, Content> wanted = declared.contents();
        Map<String, Stored> live = tree(update, consul, recorded.keySet());
        Set<String> removed = unclaimed(
                consul,
                Stream.concat(
                                recorded.keySet().stream(),
                                leftBehind(update.earlier().stream().map(KeyPrefix::contents), live))
                        .filter(key -> !wanted.containsKey(key)),
                update::claimed);
        KeyChanges changes = KeyChanges.merged(
                update,
                declared.with(seen(live, recorded, wanted), consul),
                KeyPrefix::contents,
                live,
                own(update, removed, live));
        return writing(
                update, Optional.of(update.recorded()), consul, changes, () -> {}, () -> declared.with(wanted, consul));
    }

    /** A guard may have failed over a key that the token cannot see, so a second plan has new keys proven absent. */
    private static Map<String, Stored> tree(Write<KeyPrefix> write, Consul consul, Set<String> recorded) {
        KeyPrefix declared = write.declared();
        Set<String> ours = Sets.union(recorded, declared.contents().keySet());
        return KeyReader.withoutLocks(
                new KeyReader(consul).tree(declared.pathPrefix(), write.isReplanned() ? ours : recorded),
                ours::contains,
                false);
    }

    @Override
    KeyPrefix partly(Optional<KeyPrefix> recorded, KeyPrefix declared, Predicate<String> made, Consul consul) {
        var reached = new LinkedHashMap<>(recorded.map(KeyPrefix::contents).orElse(Map.of()));
        reached.keySet().removeIf(made);
        reached.putAll(Maps.filterKeys(declared.contents(), made::test));
        return declared.with(reached, consul);
    }

    @Override
    public List<Need> needs(Act act, KeyPrefix prefix, Look look) {
        return new Demands(root, act, prefix.place())
                .atMost("key", prefix.pathPrefix(), true, true)
                .all();
    }

    @Override
    Stream<String> keys(KeyPrefix prefix) {
        return prefix.contents().keySet().stream();
    }

    @Override
    public Plan planDelete(Delete<KeyPrefix> delete) {
        return removing(() -> removeRecorded(delete));
    }

    private void removeRecorded(Delete<KeyPrefix> delete) {
        KeyPrefix known = delete.ref().known();
        Consul consul = root.in(delete.ref());
        Map<String, Content> recorded = known.contents();
        Map<String, Stored> live = new KeyReader(consul).tree(known.pathPrefix(), recorded.keySet());
        remove(delete, recorded.keySet().stream(), live);
        Set<String> rest =
                unclaimed(consul, Sets.difference(live.keySet(), recorded.keySet()).stream(), delete::claimed);
        if (!rest.isEmpty()) {
            Operation.warn(
                    "left " + Words.count(rest.size(), "key") + " that the state does not show: " + Words.some(rest));
        }
    }

    @Override
    public Ref<KeyPrefix> locate(Ref<KeyPrefix> given) {
        String prefix = given.id().replaceFirst("^/+", "");
        return given.withId(prefix.isEmpty() ? WHOLE_STORE : prefix).with("pathPrefix", prefix);
    }

    @Override
    public List<Listed> list() {
        return new KeyReader(root)
                .adoptable(key -> key.indexOf('/') > 0).stream()
                        .map(key -> key.substring(0, key.indexOf('/') + 1))
                        .distinct()
                        .map(folder -> new Listed(folder, folder))
                        .toList();
    }

    @Override
    public List<Address> covers(Ref<KeyPrefix> ref) {
        return Stream.concat(Stream.of(Strays.prefix(root.in(ref), ref.known().pathPrefix())), addresses(ref).stream())
                .toList();
    }

    @Override
    public List<Listed> strays(Supplier<List<Listed>> uncovered, Predicate<Address> covered) {
        return Strays.of(root, covered).folders().stream()
                .map(folder -> new Listed(folder, folder))
                .toList();
    }

    @Override
    public List<Addition> additions(Ref<KeyPrefix> live, List<Addition> members) {
        Consul consul = root.in(live);
        String prefix = live.known().pathPrefix();
        return members.stream()
                .map(added -> {
                    String key = prefix
                            + added.member().get("path").or(added.member()).text();
                    return added.as(key, List.of(consul.addressOf("key", key)));
                })
                .toList();
    }
}
