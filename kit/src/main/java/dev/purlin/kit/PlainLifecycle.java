package dev.purlin.kit;

import java.util.List;

/** A lifecycle whose changes are one step each. Its writes see only real values, and are not called in a preview. */
public interface PlainLifecycle<R extends Record> extends Lifecycle<R> {
    /** Creates the object and returns its ID. */
    String create(Create<R> create);

    /** It is called again if its write loses to a rival. */
    void update(Update<R> update);

    /** Deletes the object. One that is already gone is a success. */
    void delete(Ref<R> ref);

    /** What is lost with the object. It must not call the server. */
    default List<Effect> losses(Delete<R> delete) {
        return List.of();
    }

    @Override
    default Plan planCreate(Create<R> create) {
        return Plan.of(Step.of("creating it", () -> create.exists(create(create))));
    }

    @Override
    default Plan planUpdate(Update<R> update) {
        return Plan.of(Step.of("updating it", () -> update(update)));
    }

    @Override
    default Plan planDelete(Delete<R> delete) {
        return Plan.of(Step.of("deleting it", () -> delete(delete.ref())).causing(losses(delete)));
    }
}
