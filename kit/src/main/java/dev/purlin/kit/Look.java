package dev.purlin.kit;

import dev.purlin.kit.value.Value;
import java.util.Optional;
import java.util.function.Supplier;

/** How needs and reviews see the server and the rest of the run. */
public interface Look {
    /** A read that the resources of the run share. Each subject must be used with one type. */
    <T> T once(String subject, Supplier<T> read);

    /** Whether another resource of the run is yet to make or change one of these, under any provider. */
    boolean awaits(Address... addresses);

    /** Whether a resource of this run has just made it. */
    boolean hasMade(Address address);

    /** The inputs of such a resource, if it is this provider's. */
    Optional<Value> awaited(Address address);

    /** Whether some resource of the stack has this text as a secret input. */
    boolean isSecret(String text);
}
