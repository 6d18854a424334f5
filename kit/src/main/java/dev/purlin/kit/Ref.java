package dev.purlin.kit;

import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;
import java.util.Optional;

/**
 * An object's ID with what is known of it: its recorded state, or for an import only what {@code locate} added.
 *
 * @param isRecorded whether the stack has state for the object; it has none during an import or a {@code get}
 */
public record Ref<R extends Record>(
        Class<R> type, String id, Value properties, boolean isRecorded, Fingerprint fingerprint) {
    /** An object that the stack has no state for. */
    public static <R extends Record> Ref<R> of(Class<R> type, String id, Value properties) {
        return new Ref<>(type, id, properties, false, new Fingerprint(Optional.empty()));
    }

    /** The known properties as a record; the others are empty. */
    public R known() {
        return as(type);
    }

    /** The known properties that a smaller record names. */
    public <T> T as(Class<T> part) {
        return Records.bind(part, properties);
    }

    public Ref<R> withId(String other) {
        return new Ref<>(type, other, properties, isRecorded, fingerprint);
    }

    public Ref<R> with(String property, Object value) {
        return new Ref<>(type, id, properties.with(property, Records.toValue(value)), isRecorded, fingerprint);
    }

    /** The properties may be secret. */
    @Override
    public String toString() {
        return id;
    }
}
