package dev.purlin.kit.host;

import static dev.purlin.kit.value.Value.Special.NULL;

import dev.purlin.kit.Act;
import dev.purlin.kit.Create;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Lifecycle;
import dev.purlin.kit.Need;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Plan;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.properties.Intent;
import dev.purlin.kit.request.RequestFailure;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One create, from the look at what is in its place to the state that is stored. */
final class Creating<R extends Record> extends Writing<R> implements Create<R> {
    /** The state that this replaces, with the type that reaches its object. */
    record Predecessor<R extends Record>(ResourceType<R> type, State state, boolean deletedFirst) {}

    private final Value inputs;
    private final Value declared;
    private final R record;
    private boolean surveying;
    private final Optional<Predecessor<R>> predecessor;

    Creating(ResourceType<R> type, Call call, Value inputs, Optional<Predecessor<R>> predecessor) {
        super(type, call, "", call.preview() ? Notes.NONE : Notes.ofNew());
        this.inputs = inputs;
        this.declared = Intent.of(type.shape(), inputs.plain(), NULL, NULL, List.of());
        this.record = type.bind(declared);
        this.predecessor = predecessor;
    }

    State run() {
        review(Optional.empty(), declared, inputs);
        if (call.preview()) {
            Optional<Plan> plan = foresee();
            List<String> obstacles = predecessor
                    .map(old -> Deleting.of(old.type(), call, old.state(), true).foresee())
                    .orElse(List.of());
            report(plan, obstacles, predecessor());
            return state(Intent.foreseen(type.shape(), declared, inputs), notes);
        }
        claim();
        try {
            carryOut();
            call.run().claims().promises.made(type.lifecycle().provides(record, true));
            Value live = readBack(declared);
            Notes noted = echoes(noted(), declared, live, field -> true);
            return state(asDeclared(live, declared, noted), noted);
        } catch (RuntimeException e) {
            throw id.isEmpty() ? withAdvice(e) : partial(e);
        }
    }

    /** The server, or what the object belongs to, may be made by the same run. So a look that fails means nothing. */
    private Optional<Plan> foresee() {
        try {
            return Optional.of(Operation.withoutRetries(this::announced));
        } catch (RequestFailure e) {
            problems().throwIfAny();
            return Optional.empty();
        }
    }

    /** Throws what the create would, while its predecessor can still be kept. The call must be a preview. */
    void rehearse() {
        List<Need> needs = Operation.quietly(() -> {
            review(Optional.empty(), declared, inputs);
            try {
                return needs(Optional.of(announced()));
            } catch (RequestFailure e) {
                call.run().preflight().insist(call.urn(), standingNeeds(), problems());
                throw e;
            }
        });
        if (!refusals.isEmpty()) {
            throw new ProviderException(String.join("\n", refusals));
        }
        Operation.quietly(() -> {
            call.run().preflight().insist(call.urn(), needs, problems());
            return true;
        });
    }

    /** All that the object needs from its create to its delete, as if it did not exist yet. The call must be a preview. */
    List<Need> survey(Runnable incomplete) {
        surveying = true;
        Optional<Plan> plan = Operation.quietly(() -> Previews.attempt(() -> {
            review(Optional.empty(), declared, inputs);
            return plan();
        }));
        if (plan.isEmpty()) {
            incomplete.run();
        }
        return Stream.concat(needs(plan).stream(), type.lifecycle().needs(Act.DELETE, record, look()).stream())
                .toList();
    }

    @Override
    List<Need> standingNeeds() {
        return needsTo(Act.CREATE, record);
    }

    @Override
    Plan plan() {
        boolean unchecked =
                call.preview() && (surveying || call.run().preflight().mode() == Preflight.Mode.OFF);
        if (!execution.hasBegun() && !unchecked && isPlaceKnown()) {
            existing().ifPresent(this::meets);
        }
        return type.lifecycle().planCreate(this);
    }

    /** In a preview the look may stumble over a value that is not known yet. */
    private Optional<Existing> existing() {
        try {
            return type.lifecycle().existing(record);
        } catch (ProviderException e) {
            if (!call.preview()) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private boolean isPlaceKnown() {
        return type.shape().fields().stream()
                .filter(field -> field.has(Key.class) || field.has(AutoName.class) || field.replaces())
                .noneMatch(field -> declared.get(field.name()).hasUnknown());
    }

    private static RuntimeException withAdvice(RuntimeException failure) {
        return failure instanceof RequestFailure refusal && refusal.fate() == RequestFailure.Fate.EXISTS
                ? new ProviderException(
                        Existing.refused(
                                        String.valueOf(failure.getMessage()),
                                        "choose another name, or import the object")
                                .message(),
                        failure)
                : failure;
    }

    private PartialFailure partial(RuntimeException cause) {
        Value known = type.observe(reached.orElse(record), declared, Notes.NONE);
        // A task that is still running goes on changing what a read shows.
        Optional<Value> live =
                observed || !RequestFailure.isUncertain(cause) ? readAfterFailure(known, true) : Optional.empty();
        State state = live.map(seen -> state(seen, noted().with(Unfinished.SEEN)))
                .orElseGet(() -> state(known, notes.with(Unfinished.GUESSED)));
        return new PartialFailure(state, cause);
    }

    private State state(Value outputs, Notes noted) {

        return new State(id, type.stored(id, outputs, noted, NULL, inputs, NULL), inputs);
    }

    private void claim() {
        Ref<R> ref = ref();
        Lifecycle<R> lifecycle = type.lifecycle();
        call.run().claims().declare(owner(), () -> lifecycle.addresses(ref));
    }

    @Override
    public R declared() {
        return record;
    }

    @Override
    public Ref<R> ref() {
        return type.ref(id, declared, fingerprint);
    }

    @Override
    public R over(R copy) {
        return type.bind(Intent.of(type.shape(), inputs.plain(), NULL, Records.toValue(copy), List.of()));
    }

    @Override
    public void exists(String id) {
        this.id = id;
        claim();
    }

    @Override
    public void meets(Existing existing) {
        if (!call.preview() || (isPlaceKnown() && !followsDelete())) {
            super.meets(existing);
        }
    }

    @Override
    public Optional<Ref<R>> predecessor() {
        return predecessor.map(old -> type.ref(old.state()));
    }

    @Override
    public boolean followsDelete() {
        return predecessor.filter(Predecessor::deletedFirst).isPresent();
    }
}
