package dev.purlin.kit;

import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Something that must hold on the server for a call or a step to work. Making one calls no server. */
public interface Need {
    /** The path of the property that asks for it; empty if the whole resource does. */
    String property();

    /** Empty if nothing is lacking, or if that cannot be told. A request that the server refuses means the latter. */
    Optional<Lack> lack(Look look);

    /**
     * Whether the server would refuse the first write for it, as for a missing right. If it holds whatever the steps, a
     * deployment then leaves the check to the server, unless something is to be deleted first.
     */
    default boolean isRefusedAtOnce() {
        return false;
    }

    /** Whether the step would do harm without it, so that it is checked even with {@code preflight} off. */
    default boolean isGuard() {
        return false;
    }

    static Need of(String property, Function<Look, Optional<Lack>> check) {
        return of(() -> property, check);
    }

    /** For a property that takes some work to find, which is done only if something is lacking. */
    static Need of(Supplier<String> property, Function<Look, Optional<Lack>> check) {
        return new Need() {
            @Override
            public String property() {
                return property.get();
            }

            @Override
            public Optional<Lack> lack(Look look) {
                return check.apply(look);
            }
        };
    }
}
