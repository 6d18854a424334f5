package dev.purlin.kit;

import java.util.Arrays;
import java.util.stream.Collectors;

/**
 * Where an object is on its server. Two resources that would write the same object state equal addresses, whatever
 * their types and however their programs spell them.
 */
public record Address(String text) {
    /** {@code kind} is a noun such as "key"; the names lead to the object from the outside in. */
    public static Address of(String kind, Object... names) {
        return new Address(
                kind + " " + Arrays.stream(names).map(Object::toString).collect(Collectors.joining("\n")));
    }
}
