package dev.purlin.kit.host;

import static dev.purlin.kit.value.Value.Special.NULL;

import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Change;
import dev.purlin.kit.Effect;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Fingerprint;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Plan;
import dev.purlin.kit.Problems;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Write;
import dev.purlin.kit.annotation.Rewritten;
import dev.purlin.kit.properties.Meaning;
import dev.purlin.kit.properties.Secrecy;
import dev.purlin.kit.request.RequestFailure;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a create and an update share: making the plan, following its progress, and turning that into state. */
abstract class Writing<R extends Record> implements Write<R> {
    /** One write, or its preview, under the URN that the engine gave. */
    record Call(Run run, String urn, boolean preview) {}

    final ResourceType<R> type;
    final Call call;
    final Execution execution;
    final Notes notes;
    volatile String id;
    final Fingerprint fingerprint;
    Optional<R> reached = Optional.empty();

    /** Whether {@link #reached} is exactly what the server holds. */
    boolean observed;

    /** What a preview has met that will stop the write. */
    final List<String> refusals = new ArrayList<>();

    private int plans;
    private boolean progressed;
    private Problems problems = new Problems(NULL);

    Writing(ResourceType<R> type, Call call, String id, Notes notes) {
        this.type = type;
        this.call = call;
        this.execution = new Execution(call.run().requests());
        this.id = id;
        this.notes = notes;
        this.fingerprint = notes.fingerprint();
    }

    /** Asks the lifecycle for the steps. */
    abstract Plan plan();

    /** Begins the findings about this write, with the lifecycle's review. */
    final void review(Optional<R> recorded, Value declared, Value inputs) {
        // The declared value may have been filled in from the state, but only the inputs know what is secret.
        problems = new Problems(Secrecy.restore(type.shape(), declared, inputs));
        try {
            type.lifecycle().review(recorded, declared(), problems);
        } catch (RequestFailure e) {
            // The same run may make the server, or the token.
            if (!call.preview()) {
                throw e;
            }
        }
        problems.throwIfAny();
    }

    /** What the lifecycle needs whatever the plan. */
    abstract List<Need> standingNeeds();

    /** The plan, once its refusals are thrown and its effects are shown. */
    final Plan announced() {
        plans++;
        Plan plan = plan();
        problems.throwIfAny();
        plan.effects().forEach(Effect::show);
        return plan;
    }

    /** Shows what a preview finds. */
    final void report(Optional<Plan> plan, List<String> more, Optional<Ref<R>> before) {
        Previews.reviewAccess(type.lifecycle(), new Change<>(before, Optional.of(declared()), problems, look()));
        Preflight preflight = call.run().preflight();
        preflight.report(Stream.of(refusals, preflight.foresee(call.urn(), needs(plan), problems), more)
                .flatMap(List::stream)
                .toList());
    }

    final List<Need> needs(Optional<Plan> plan) {
        return Stream.concat(standingNeeds().stream(), plan.stream().flatMap(made -> made.needs().stream()))
                .toList();
    }

    final List<Need> needsTo(Act act, R resource) {
        return Stream.of(act, Act.READ)
                .flatMap(one -> type.lifecycle().needs(one, resource, look()).stream())
                .toList();
    }

    final void carryOut() {

        enforce(standingNeeds().stream().filter(need -> !need.isRefusedAtOnce()).toList());
        execution.run(this::announced, this::enforce, () -> {
            boolean further = progressed;
            progressed = false;
            return further;
        });
    }

    private void enforce(List<Need> needs) {
        call.run().preflight().enforce(call.urn(), needs, problems);
    }

    /** The notes, with the fingerprint that the object has now. */
    final Notes noted() {
        return notes.withFingerprint(fingerprint.latest());
    }

    final Claims.Owner owner() {
        return new Claims.Owner(call.urn(), notes.serial());
    }

    @Override
    public void meets(Existing existing) {
        if (!call.preview() && existing.mend().isPresent()) {
            throw new ProviderException(existing.message());
        }
        if (existing.mend().isPresent()) {
            refusals.add(existing.message());
        } else {
            Operation.warn(existing.message());
        }
    }

    @Override
    public Look look() {
        return call.run().look(call.urn());
    }

    @Override
    public boolean isPreview() {
        return call.preview();
    }

    @Override
    public boolean isReplanned() {
        return plans > 1;
    }

    @Override
    public Problems problems() {
        return problems;
    }

    @Override
    public Set<Address> claimed(Collection<Address> addresses) {
        return call.run().claims().ofOthers(owner(), addresses);
    }

    @Override
    public void reached(R state) {
        progressed |= !reached.equals(Optional.of(state));
        reached = Optional.of(state);
        observed = false;
    }

    @Override
    public void observed(R state) {
        reached(state);
        observed = true;
    }

    /** The state as far as the lifecycle has reported it. */
    final Value known(Value otherwise) {
        return reached.map(state -> type.observe(state, otherwise, Notes.NONE)).orElse(otherwise);
    }

    /** The object after the write, as outputs, given what was sent. */
    final Value readBack(Value sent) {
        return read(known(sent), Notes.NONE, true)
                .orElseThrow(() -> new ProviderException("the server accepted the write but does not show the object;"
                        + " run `pulumi up --refresh` to look for it again"));
    }

    /** The object after a failed write; empty if the server does not show it now. */
    final Optional<Value> readAfterFailure(Value known, boolean recognised) {
        try {
            return Operation.afterwards(() -> read(known, notes, recognised));
        } catch (ProviderException unreadable) {
            // The write's own failure is the one to show.
            return Optional.empty();
        }
    }

    /** An object that was {@code recognised} just before may have got another fingerprint by the write itself. */
    private Optional<Value> read(Value known, Notes echoes, boolean recognised) {
        if (observed) {
            return Optional.of(known);
        }
        Fingerprint expected = recognised ? new Fingerprint(Optional.empty()) : fingerprint;
        Optional<R> live = type.lifecycle().read(type.ref(id, known, expected));
        expected.latest().ifPresent(fingerprint::note);
        return live.map(found -> type.observe(found, known, echoes));
    }

    /** Notes how the server rewrote the given properties, so that its form of them is not taken for drift. */
    Notes echoes(Notes before, Value sent, Value live, Predicate<Field> written) {
        Notes noted = before;
        for (Field field : type.shape().fields()) {
            if (field.has(Rewritten.class) && written.test(field)) {
                Value echo = live.get(field.name()).or(field.type().zero());
                noted = noted.withEcho(field.name(), Meaning.same(field, echo, sent.get(field.name())) ? NULL : echo);
            }
        }
        return noted;
    }

    /** The outputs with the declared form of each rewritten property. */
    static Value asDeclared(Value outputs, Value declared, Notes notes) {
        Value result = outputs;
        for (String property : notes.echoes().fields().keySet()) {
            result = result.with(property, declared.get(property));
        }
        return result;
    }
}
