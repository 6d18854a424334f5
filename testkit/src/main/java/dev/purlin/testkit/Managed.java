package dev.purlin.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.purlin.kit.Address;
import dev.purlin.kit.Glance;
import dev.purlin.kit.Listed;
import dev.purlin.kit.host.Inspection;
import dev.purlin.kit.host.Inspector;
import dev.purlin.kit.host.Session;
import dev.purlin.kit.host.State;
import dev.purlin.kit.rpc.Structs;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.kit.value.Value;
import io.grpc.protobuf.StatusProto;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.assertj.core.api.Assertions;
import pulumirpc.Provider.CheckFailure;
import pulumirpc.Provider.CheckRequest;
import pulumirpc.Provider.CheckResponse;
import pulumirpc.Provider.CreateRequest;
import pulumirpc.Provider.CreateResponse;
import pulumirpc.Provider.DeleteRequest;
import pulumirpc.Provider.DiffRequest;
import pulumirpc.Provider.DiffResponse;
import pulumirpc.Provider.ErrorResourceInitFailed;
import pulumirpc.Provider.ReadRequest;
import pulumirpc.Provider.ReadResponse;
import pulumirpc.Provider.UpdateRequest;

/** One resource in a stack, taken through the same calls, in the same order, as the engine would make. */
public final class Managed {
    private static final State NONE = new State("", Value.empty(), Value.empty());

    private final Plugin plugin;
    private final String token;
    private final String name;
    private State state = NONE;
    private boolean unfinished;
    private boolean wantsRefresh;
    private List<String> ignored = List.of();
    private double timeout;

    Managed(Plugin plugin, String token, String name) {
        this.plugin = plugin;
        this.token = token;
        this.name = name;
    }

    /** The same resource in another run of the engine. */
    public Managed in(Plugin other) {
        return aliased(other, token);
    }

    /** The same state under another token, as an alias gives it. */
    public Managed aliased(Plugin other, String newToken) {
        Managed copy = new Managed(other, newToken, name).withState(state);
        copy.unfinished = unfinished;
        return copy;
    }

    /** Another resource with the same token, which does not exist yet. */
    Managed another(Plugin other) {
        return new Managed(other, token, LifecycleSuite.unique());
    }

    /** Takes on what another run has made of the resource. */
    void following(Managed run) {
        state = run.state;
        unfinished = run.unfinished;
    }

    Plugin plugin() {
        return plugin;
    }

    /** The record's shape. */
    Shape shape() {
        return plugin.shape(token);
    }

    public Managed withState(State state) {
        this.state = state;
        return this;
    }

    public Managed ignoring(String... paths) {
        ignored = List.of(paths);
        return this;
    }

    public Managed withTimeout(Duration limit) {
        timeout = limit.toMillis() / 1000.0;
        return this;
    }

    /** Whether the last failed write asked the engine for a refresh before the next update. */
    public boolean wantsRefresh() {
        return wantsRefresh;
    }

    public boolean exists() {
        return !id().isEmpty();
    }

    public String id() {
        return state.id();
    }

    public State state() {
        return state;
    }

    /** The output at a path such as {@code checks[0].name}. */
    public Value output(String path) {
        return PropertyPath.parse(path).in(state.outputs());
    }

    /** The reasons why these inputs are refused. */
    public List<String> problems(String inputs) {
        return rawCheck(state.inputs(), Props.of(inputs)).getFailuresList().stream()
                .map(CheckFailure::getReason)
                .toList();
    }

    public Step preview(String inputs) {
        return preview(Props.of(inputs));
    }

    public Step preview(Value inputs) {
        return step(inputs, true);
    }

    public Step up(String inputs) {
        return up(Props.of(inputs));
    }

    public Step up(Value inputs) {
        return step(inputs, false);
    }

    /** What `purlin drift` finds of the object; empty if it is missing. */
    public Optional<Inspection> inspect() {
        try (Session<?> session = plugin.session()) {
            Inspector<?> inspector = session.resource(token).inspector();
            return new Glance()
                    .at(
                            Assertions::fail,
                            () -> inspector
                                    .inspect(state, ignored)
                                    .map(found -> new Inspection(
                                            found.changed(),
                                            found.additions().stream()
                                                    .filter(added -> Collections.disjoint(
                                                            added.addresses(), inspector.covers(state)))
                                                    .toList())));
        }
    }

    /** The import IDs of what `purlin drift` finds unmanaged among the objects of a kind, if the stack has only this resource. */
    public List<String> strays(String kind) {
        try (Session<?> session = plugin.session()) {
            return new Glance().at(Assertions::fail, () -> {
                Set<Address> covered = exists()
                        ? Set.copyOf(session.resource(token).inspector().covers(state))
                        : Set.of();
                return session.resource(kind).inspector().strays(covered::contains).stream()
                        .map(Listed::importId)
                        .toList();
            });
        }
    }

    /** Returns whether the object still exists. */
    public boolean refresh() {
        var request = ReadRequest.newBuilder()
                .setUrn(urn())
                .setId(id())
                .setProperties(Structs.of(state.outputs()))
                .setInputs(Structs.of(state.inputs()));
        ReadResponse read = plugin.call(rpc -> rpc.read(request.build()));
        State before = state;
        state = new State(read.getId(), Structs.toValue(read.getProperties()), Structs.toValue(read.getInputs()));
        if (exists() && !before.outputs().get("id").isNull()) {
            // The engine shows drift by a diff from the fresh state back to the stored inputs, which must not fail.
            diff(before.inputs());
        }
        return exists();
    }

    /** Creates the replacement as {@code --replace} does, and returns the old state, which is yet to be deleted. */
    Managed replaceFirst(String inputs) {
        Managed old = in(plugin);
        create(check(Value.empty(), Props.of(inputs)), false);
        return old;
    }

    public void destroy() {
        delete(state);
        state = NONE;
        unfinished = false;
    }

    /** After a refresh the object is out of the state or, if it is a collection of things, has them to add again. */
    void assertGone(Value inputs) {
        if (refresh()) {
            assertThat(preview(inputs).changes().values())
                    .as("what is left to do for an object that is gone")
                    .isNotEmpty()
                    .containsOnly("ADD");
        }
    }

    /** Nothing is left to do, before and after a refresh. */
    void assertSettled(Value inputs) {
        assertThat(preview(inputs).changes()).as("changes after up").isEmpty();
        Value stored = state().inputs().plain();
        assertThat(refresh()).as("exists").isTrue();
        assertThat(state().inputs().plain()).as("inputs after refresh").isEqualTo(stored);
        assertThat(preview(inputs).changes()).as("changes after refresh").isEmpty();
    }

    private Step step(Value given, boolean preview) {
        Value inputs = check(state.inputs(), given);
        if (!exists()) {
            return new Step(Step.Op.CREATE, Map.of(), create(inputs, preview));
        }
        DiffResponse diff = diff(inputs);
        var changes = new TreeMap<String, String>();
        diff.getDetailedDiffMap()
                .forEach((path, change) -> changes.put(path, change.getKind().name()));
        if (diff.getReplacesCount() > 0) {
            return replace(check(Value.empty(), given), changes, diff.getDeleteBeforeReplace(), preview);
        }
        if (diff.getChanges() == DiffResponse.DiffChanges.DIFF_NONE && !unfinished) {
            state = preview ? state : new State(id(), state.outputs(), inputs);
            return new Step(Step.Op.SAME, changes, state.outputs());
        }
        var request = UpdateRequest.newBuilder()
                .setUrn(urn())
                .setId(id())
                .setOlds(Structs.of(state.outputs()))
                .setOldInputs(Structs.of(state.inputs()))
                .setNews(Structs.of(inputs))
                .addAllIgnoreChanges(ignored)
                .setTimeout(timeout)
                .setPreview(preview);
        return new Step(
                Step.Op.UPDATE,
                changes,
                write(
                        inputs,
                        preview,
                        () -> new State(
                                id(),
                                Structs.toValue(plugin.call(rpc -> rpc.update(request.build()))
                                        .getProperties()),
                                inputs)));
    }

    private Step replace(Value inputs, Map<String, String> changes, boolean deleteFirst, boolean preview) {
        State old = state;
        if (deleteFirst && !preview) {
            destroy();
        }
        Value outputs = create(inputs, preview);
        if (!deleteFirst && !preview) {
            delete(old);
        }
        return new Step(deleteFirst ? Step.Op.DELETE_THEN_REPLACE : Step.Op.REPLACE, changes, outputs);
    }

    private Value create(Value inputs, boolean preview) {
        var request = CreateRequest.newBuilder()
                .setUrn(urn())
                .setProperties(Structs.of(inputs))
                .setTimeout(timeout)
                .setPreview(preview);
        return write(inputs, preview, () -> {
            CreateResponse created = plugin.call(rpc -> rpc.create(request.build()));
            return new State(created.getId(), Structs.toValue(created.getProperties()), inputs);
        });
    }

    private Value write(Value inputs, boolean preview, Supplier<State> call) {
        try {
            State written = call.get();
            if (!preview) {
                assertThat(written.id()).as("ID").isNotEmpty();
                assertThat(written.outputs().hasUnknown()).as("unknown outputs").isFalse();
                state = written;
                unfinished = false;
            }
            return written.outputs();
        } catch (Plugin.Failure failure) {
            partial(failure).ifPresent(detail -> {
                state = new State(detail.getId(), Structs.toValue(detail.getProperties()), inputs);
                unfinished = true;
                wantsRefresh = detail.getRefreshBeforeUpdate();
            });
            throw failure;
        }
    }

    private static Optional<ErrorResourceInitFailed> partial(Plugin.Failure failure) {
        com.google.rpc.Status status = StatusProto.fromThrowable(failure);
        try {
            for (Any detail : status == null ? List.<Any>of() : status.getDetailsList()) {
                if (detail.is(ErrorResourceInitFailed.class)) {
                    return Optional.of(detail.unpack(ErrorResourceInitFailed.class));
                }
            }
            return Optional.empty();
        } catch (InvalidProtocolBufferException e) {
            throw new UncheckedIOException(e);
        }
    }

    private DiffResponse diff(Value inputs) {
        var request = DiffRequest.newBuilder()
                .setUrn(urn())
                .setId(id())
                .setOlds(Structs.of(state.outputs()))
                .setOldInputs(Structs.of(state.inputs()))
                .setNews(Structs.of(inputs))
                .addAllIgnoreChanges(ignored);
        return plugin.call(rpc -> rpc.diff(request.build()));
    }

    private void delete(State old) {
        var request = DeleteRequest.newBuilder()
                .setUrn(urn())
                .setId(old.id())
                .setProperties(Structs.of(old.outputs()))
                .setOldInputs(Structs.of(old.inputs()))
                .setTimeout(timeout);
        plugin.call(rpc -> rpc.delete(request.build()));
    }

    private Value check(Value oldInputs, Value inputs) {
        CheckResponse checked = rawCheck(oldInputs, inputs);
        Plugin.refuse(checked.getFailuresList());
        return Structs.toValue(checked.getInputs());
    }

    private CheckResponse rawCheck(Value oldInputs, Value inputs) {
        var request = CheckRequest.newBuilder()
                .setUrn(urn())
                .setOlds(Structs.of(oldInputs))
                .setNews(Structs.of(inputs));
        return plugin.call(rpc -> rpc.check(request.build()));
    }

    private String urn() {
        return "urn:pulumi:test::tests::" + token + "::" + name;
    }
}
