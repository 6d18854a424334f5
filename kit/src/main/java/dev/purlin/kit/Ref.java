package dev.purlin.kit;

import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;

/** An object's ID with what is known of it: its recorded state, or for an import only what {@code locate} added. */
public final class Ref<R extends Record> {
    private final Class<R> type;
    private final String id;
    private final Value known;
    private final boolean recorded;

    public Ref(Class<R> type, String id, Value known, boolean recorded) {
        this.type = type;
        this.id = id;
        this.known = known;
        this.recorded = recorded;
    }

    public String id() {
        return id;
    }

    /** The known properties as a record; the others are empty. */
    public R known() {
        return as(type);
    }

    /** Whether the stack has state for the object. It has none during an import or a {@code get}. */
    public boolean isRecorded() {
        return recorded;
    }

    /** The known properties that a smaller record names. */
    public <T> T as(Class<T> part) {
        return Records.bind(part, known);
    }

    public Ref<R> withId(String id) {
        return new Ref<>(type, id, known, recorded);
    }

    public Ref<R> with(String property, Object value) {
        return new Ref<>(type, id, known.with(property, Records.toValue(value)), recorded);
    }

    public Value properties() {
        return known;
    }
}
