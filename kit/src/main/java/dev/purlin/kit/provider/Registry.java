package dev.purlin.kit.provider;

import dev.purlin.kit.Lifecycle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The resources and functions of a provider. Registering binds no record and makes no lifecycle. */
public final class Registry<C> {
    /** A resource with all its tokens, the main one first. */
    public record ResourceEntry<C, R extends Record>(
            List<Spelling> spellings, Class<R> record, Function<C, ? extends Lifecycle<R>> lifecycle) {}

    /** A function with all its tokens. If it is {@code filled}, even its {@code Optional} results are always present. */
    public record FunctionEntry<C, A extends Record, R extends Record>(
            List<Spelling> spellings,
            Class<A> arguments,
            Class<R> result,
            boolean filled,
            BiFunction<C, A, R> lookup) {}

    private final List<ResourceEntry<C, ?>> resources = new ArrayList<>();
    private final List<FunctionEntry<C, ?, ?>> functions = new ArrayList<>();
    private Function<String, List<Spelling>> spellings = token -> List.of(Spelling.of(token));

    public static <C> Registry<C> of(Provider<?, C> provider) {
        var registry = new Registry<C>();
        provider.register(registry);
        return registry;
    }

    /** Sets how the tokens registered from here on expand to all their spellings. */
    public void spellWith(Function<String, List<Spelling>> spellings) {
        this.spellings = spellings;
    }

    public <R extends Record> void resource(
            String token, Class<R> record, Function<C, ? extends Lifecycle<R>> lifecycle) {
        resources.add(new ResourceEntry<>(spellings.apply(token), record, lifecycle));
    }

    /**
     * The caller gets the arguments back, overlaid with the properties of the result. The {@code Doc} and
     * {@code Obsolete} of the arguments' record describe the function.
     */
    public <A extends Record, R extends Record> void function(
            String token, Class<A> arguments, Class<R> result, BiFunction<C, A, R> lookup) {
        add(token, arguments, result, false, lookup);
    }

    /** A function whose result has every property, empty where unset. The result can then be a resource's record. */
    public <A extends Record, R extends Record> void filledFunction(
            String token, Class<A> arguments, Class<R> result, BiFunction<C, A, R> lookup) {
        add(token, arguments, result, true, lookup);
    }

    private <A extends Record, R extends Record> void add(
            String token, Class<A> arguments, Class<R> result, boolean filled, BiFunction<C, A, R> lookup) {
        functions.add(new FunctionEntry<>(spellings.apply(token), arguments, result, filled, lookup));
    }

    public List<ResourceEntry<C, ?>> resources() {
        return Collections.unmodifiableList(resources);
    }

    public List<FunctionEntry<C, ?, ?>> functions() {
        return Collections.unmodifiableList(functions);
    }
}
