package dev.purlin.kit.host;

import dev.purlin.kit.Addition;
import dev.purlin.kit.Address;
import dev.purlin.kit.Lifecycle;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Ref;
import dev.purlin.kit.annotation.Members;
import dev.purlin.kit.properties.Diff;
import dev.purlin.kit.properties.Growth;
import dev.purlin.kit.properties.Meaning;
import dev.purlin.kit.properties.Secrecy;
import dev.purlin.kit.provider.Spelling;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.kit.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Holds one kind of resource against its server, with the read and the diff of a refresh. Nothing here writes. */
public final class Inspector<R extends Record> {
    private final Places<?, R> places;
    private final Spelling spelling;
    private final UnaryOperator<State> fromAnySpelling;
    private final Shape shape;

    Inspector(Places<?, R> places, Spelling spelling, UnaryOperator<State> fromAnySpelling) {
        this.places = places;
        this.spelling = spelling;
        this.fromAnySpelling = fromAnySpelling;
        this.shape = places.here().shape();
    }

    /** Empty if the object is proven to be gone. */
    public Optional<Inspection> inspect(State given, List<String> ignoreChanges) {
        State old = fromAnySpelling.apply(given);
        ResourceType<R> type = places.of(old);
        List<PropertyPath> ignored = ignoreChanges.stream()
                .map(path -> spelling.toRecord(PropertyPath.parse(path)))
                .toList();
        return new Reading<>(type, old).run().map(fresh -> compare(type, old, fresh, ignored));
    }

    private Inspection compare(ResourceType<R> type, State old, State fresh, List<PropertyPath> ignored) {
        List<Value> marked = Stream.of(old.inputs(), old.outputs(), fresh.inputs(), fresh.outputs())
                .map(value -> Secrecy.declared(shape.type(), value))
                .toList();
        Value outputs = fresh.outputs().plain();
        var members = new ArrayList<Addition>();
        for (Field field : shape.fields()) {
            String name = field.name();
            // Not even the names inside a secret are shown, so what one has gained is a change of it.
            if (field.has(Members.class)
                    && ignored.stream().noneMatch(path -> path.property().equals(name))
                    && marked.stream().noneMatch(value -> value.get(name) instanceof Value.Hidden)) {
                Growth growth = Growth.of(field.type(), old.inputs().get(name).plain(), outputs.get(name));
                growth.added()
                        .forEach(member ->
                                members.add(new Addition(name, member, nameOf(field.type(), member), List.of())));
                outputs = growth.added().isEmpty() ? outputs : outputs.with(name, growth.rest());
            }
        }
        // The engine too shows drift by a diff from the fresh state back to the stored inputs.
        var comparison = new Comparison(
                shape,
                new State(fresh.id(), outputs, fresh.inputs()),
                old.inputs(),
                ignored.stream().map(PropertyPath::toString).toList());
        return new Inspection(
                Diff.details(shape, comparison.recorded, comparison.declared).stream()
                        .map(detail -> shown(detail, marked))
                        .distinct()
                        .toList(),
                type.lifecycle().additions(type.ref(fresh), members));
    }

    private Inspection.Changed shown(Diff.Detail detail, List<Value> marked) {
        // Elements need not be where they were, so one secret hides its whole array.
        PropertyPath fixed = new PropertyPath(detail.path().steps().stream()
                .takeWhile(String.class::isInstance)
                .toList());
        PropertyPath path = detail.path();
        boolean secret = false;
        for (Value value : marked) {
            path = path.visibleIn(value);
            secret |= fixed.visibleIn(value).in(value).hasSecret();
        }
        Value hidden = new Value.Str("").hide();
        return new Inspection.Changed(
                spelling.fromRecord(path).toString(), secret ? hidden : detail.now(), secret ? hidden : detail.old());
    }

    private static String nameOf(Type collection, Value member) {
        return collection instanceof Type.Many many && many.element() instanceof Type.Block block
                ? Json.text(Json.of(block.shape()
                        .build(field -> field.isInput() && !Meaning.isUnset(field, member.get(field.name()))
                                ? member.get(field.name())
                                : Value.Special.NULL)))
                : member.text();
    }

    public List<Address> covers(State given) {
        State state = fromAnySpelling.apply(given);
        ResourceType<R> type = places.of(state);
        return covers(type, type.ref(state));
    }

    /** The objects of this kind that someone has made, and that no resource covers. */
    public List<Listed> strays(Predicate<Address> covered) {
        ResourceType<R> type = places.here();
        Lifecycle<R> lifecycle = type.lifecycle();
        return lifecycle.strays(
                () -> lifecycle.list().stream()
                        .filter(listed ->
                                covers(type, lifecycle.locate(Ref.of(type.record(), listed.importId(), Value.empty())))
                                        .stream()
                                        .noneMatch(covered))
                        .toList(),
                covered);
    }

    /** What a delete leaves in place has no address, and goes by its ID. */
    private List<Address> covers(ResourceType<R> type, Ref<R> ref) {
        List<Address> addresses = type.lifecycle().covers(ref);
        return addresses.isEmpty() ? List.of(Address.of(type.record().getName(), ref.id())) : addresses;
    }

    public boolean grantsAccess() {
        return places.here().lifecycle().grantsAccess();
    }
}
