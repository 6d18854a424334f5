package dev.purlin.kit;

import dev.purlin.kit.value.Value;
import java.util.List;

/**
 * Something that has been added inside a managed object.
 *
 * @param member the element of a {@link dev.purlin.kit.annotation.Members} property, or the key if that is a map
 * @param addresses what another resource would cover if it managed this
 */
public record Addition(String property, Value member, String name, List<Address> addresses) {
    public Addition as(String other, List<Address> where) {
        return new Addition(property, member, other, where);
    }
}
