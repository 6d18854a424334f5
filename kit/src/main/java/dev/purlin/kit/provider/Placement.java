package dev.purlin.kit.provider;

import dev.purlin.kit.value.Value;
import java.util.Map;

/**
 * Provider settings that say where an object goes when its resource does not. The kit records them with the object,
 * reaches it there from then on, and replaces it when they come to name another place.
 */
public interface Placement<C> {
    /** The settings that place this resource, with their present values; empty text for one that is not set. */
    Map<String, String> of(Class<?> record, Value inputs);

    /** The place that a setting's value stands for. It is asked only when a value has changed, and may call the server. */
    String resolve(String setting, String value);

    /** The client as it would be with these settings, which are resolved. */
    C at(Map<String, String> place);
}
