package dev.purlin.kit.host;

import dev.purlin.kit.Lifecycle;
import dev.purlin.kit.Operation;
import dev.purlin.kit.properties.Diff;
import dev.purlin.kit.provider.Placement;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.kit.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Keeps one resource's {@link Placement} among its notes. State without it is taken to be where the provider is. */
final class Places<C, R extends Record> {

    private final Optional<Placement<C>> placement;
    private final ResourceType<R> here;
    private final Function<C, ? extends Lifecycle<R>> lifecycle;

    Places(Optional<Placement<C>> placement, ResourceType<R> here, Function<C, ? extends Lifecycle<R>> lifecycle) {
        this.placement = placement;
        this.here = here;
        this.lifecycle = lifecycle;
    }

    ResourceType<R> here() {
        return here;
    }

    /** The type with a lifecycle that reaches a stored object. */
    ResourceType<R> of(State old) {
        Map<String, String> left = left(old, old.inputs());
        return left.isEmpty()
                ? here
                : new ResourceType<>(
                        here.record(), lifecycle.apply(placement.orElseThrow().at(left)));
    }

    /** A replacing change for each setting that now names another place, unless the program ignores that. */
    Stream<Diff.Change> moves(State old, Value inputs, List<String> ignored) {
        var left = new TreeMap<>(left(old, inputs));
        left.keySet().removeAll(ignored);
        left.forEach((setting, place) -> Operation.warn("the provider's " + setting + " is no longer " + place
                + ", so this is deleted there and created in the new one"));
        return left.keySet().stream()
                .map(setting -> new Diff.Change(PropertyPath.ROOT.at(setting), Diff.Kind.UPDATE, true));
    }

    /** The state with its place, which once recorded stays. */
    State record(State state, Value oldOutputs) {
        var place = new TreeMap<>(now(state.inputs()));
        place.replaceAll((setting, value) -> Notes.in(oldOutputs)
                .place()
                .get(setting)
                .or(new Value.Str(value))
                .text());
        return place.isEmpty()
                ? state
                : new State(
                        state.id(),
                        Notes.in(state.outputs())
                                .withPlace(Records.toValue(place))
                                .addTo(state.outputs()),
                        state.inputs());
    }

    /** The recorded places that the provider's settings have left. */
    private Map<String, String> left(State old, Value inputs) {
        var left = new TreeMap<String, String>();
        now(inputs).forEach((setting, value) -> {
            if (Notes.in(old.outputs()).place().get(setting) instanceof Value.Str recorded
                    && !recorded.value().equals(value)) {
                // An output of the same name knows best.
                String shown = old.outputs().get(setting).text();
                String place = shown.isEmpty() ? placement.orElseThrow().resolve(setting, recorded.value()) : shown;
                if (!place.equals(placement.orElseThrow().resolve(setting, value))) {
                    left.put(setting, place);
                }
            }
        });
        return left;
    }

    private Map<String, String> now(Value inputs) {
        return placement.map(own -> own.of(here.record(), inputs)).orElse(Map.of());
    }
}
