package dev.purlin.consul.kv;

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
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

final class KeyPrefixes implements Lifecycle<KeyPrefix> {
    private static final String WHOLE_STORE = "/";

    private final Consul root;

    KeyPrefixes(Consul consul) {
        this.root = consul;
    }

    @Override
    public void review(Optional<KeyPrefix> recorded, KeyPrefix declared, Problems problems) {
        String prefix = declared.pathPrefix();
        if (recorded.isEmpty() && !prefix.isEmpty() && !prefix.endsWith("/")) {
            problems.warn("pathPrefix", "has no final slash, so it also covers keys such as " + prefix + "-other/key");
        }
        Limits limits = Limits.of(root.in(declared.place()));
        declared.values().forEach(value -> limits.review(value.key(), value.value(), value.property(), problems));
    }

    @Override
    public String create(Create<KeyPrefix> create) {
        KeyPrefix declared = create.declared();
        String id = declared.pathPrefix().isEmpty() ? WHOLE_STORE : declared.pathPrefix();
        Consul consul = root.in(declared.place());
        Map<String, Content> wanted = declared.contents();
        var writer = new KeyWriter(consul);
        write(create, consul, writer, Map.of(), () -> create.exists(id), first -> {
            Map<String, Stored> live =
                    new KeyReader(consul).tree(declared.pathPrefix(), first ? List.of() : wanted.keySet());
            var plan = new KeyPlan(Map.of(), live, wanted, List.of(), false);
            // Keys that are exactly as declared come from an interrupted run or a renamed resource, and nothing is
            // lost.
            List<String> foreign = new ArrayList<>(plan.taken);
            live.keySet().stream()
                    .filter(key -> first && !wanted.containsKey(key))
                    .forEach(foreign::add);
            if (!foreign.isEmpty()) {
                throw new ProviderException("pathPrefix already holds " + Words.count(foreign.size(), "other key")
                        + " (" + Words.some(foreign) + "); import it with the ID " + id + ", or remove them");
            }
            if (first && !live.isEmpty()) {
                Operation.warn("taking over " + Words.count(live.size(), "key") + " already stored as declared");
            }
            return plan.operations;
        });
        return id;
    }

    @Override
    public Optional<KeyPrefix> read(Ref<KeyPrefix> ref) {
        KeyPrefix known = ref.known();
        Consul consul = root.in(ref);
        Map<String, Content> recorded = known.contents();
        Map<String, Stored> live = new KeyReader(consul).tree(known.pathPrefix(), recorded.keySet());
        KeyReader.warnOfBinary(live);
        var contents = new LinkedHashMap<String, Content>();
        live.forEach((key, stored) -> {
            Content before = recorded.get(key);
            boolean flagged = before == null
                    ? stored.content().flagsOrZero().signum() != 0
                    : before.flags().isPresent();
            contents.put(
                    key,
                    flagged ? stored.content() : new Content(stored.content().value(), Optional.empty()));
        });
        return Optional.of(known.with(contents, consul));
    }

    @Override
    public void update(Update<KeyPrefix> update) {
        KeyPrefix declared = update.declared();
        Consul consul = root.in(declared.place());
        Map<String, Content> recorded = update.recorded().contents();
        Map<String, Content> wanted = declared.contents();
        var writer = new KeyWriter(consul);
        write(update, consul, writer, recorded, () -> {}, first -> {
            var expected = new LinkedHashSet<>(recorded.keySet());
            expected.addAll(first ? List.of() : wanted.keySet());
            Map<String, Stored> live = new KeyReader(consul).tree(declared.pathPrefix(), expected);
            List<String> removed = recorded.keySet().stream()
                    .filter(key -> !writer.isClaimed(key))
                    .toList();
            var plan = new KeyPlan(recorded, live, wanted, removed, update.resumes());
            plan.overwritten.addAll(plan.taken);
            live.keySet().stream()
                    .filter(key -> !recorded.containsKey(key) && !wanted.containsKey(key))
                    .forEach(plan.leftAlone::add);
            update.overwrites(plan.overwritten);
            update.leavesAlone(plan.leftAlone);
            return plan.operations;
        });
    }

    /** The plan is told whether this is its first attempt; a later one must prove that the keys it adds are absent. */
    private static void write(
            Write<KeyPrefix> write,
            Consul consul,
            KeyWriter writer,
            Map<String, Content> recorded,
            Runnable begun,
            Function<Boolean, List<KeyOp>> plan) {
        KeyPrefix declared = write.declared();
        Map<String, Content> wanted = declared.contents();
        var first = new AtomicBoolean(true);
        writer.claim(wanted.keySet());
        try {
            writer.converge(() -> plan.apply(first.getAndSet(false)));
        } catch (RuntimeException e) {
            if (!writer.done().isEmpty()) {
                var reached = new LinkedHashMap<>(recorded);
                writer.done().forEach(key -> reached.compute(key, (unused, old) -> wanted.get(key)));
                begun.run();
                write.reached(declared.with(reached, consul));
            }
            throw e;
        }
        write.finished(declared.with(wanted, consul));
    }

    @Override
    public void delete(Ref<KeyPrefix> ref) {
        KeyPrefix known = ref.known();
        Consul consul = root.in(ref);
        var writer = new KeyWriter(consul);
        writer.removeAll(known.contents().keySet());
        List<String> rest = new KeyReader(consul)
                .names(known.pathPrefix()).stream()
                        .filter(key -> !writer.isClaimed(key))
                        .toList();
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
                .topLevel()
                .filter(name -> name.endsWith("/") && !name.equals(WHOLE_STORE))
                .map(folder -> new Listed(folder, folder))
                .toList();
    }
}
