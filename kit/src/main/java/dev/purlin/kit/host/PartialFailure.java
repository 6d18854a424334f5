package dev.purlin.kit.host;

/** A write failed after it changed something; the engine must record this state along with the error. */
public final class PartialFailure extends RuntimeException {
    private final transient State state;

    PartialFailure(State state, RuntimeException cause) {
        super(cause);
        this.state = state;
    }

    public State state() {
        return state;
    }

    /** Whether the object could not be read afterwards, so that the state may be behind it. */
    public boolean isUnseen() {
        return Notes.in(state.outputs())
                .unfinished()
                .filter(notes -> !notes.isSeen())
                .isPresent();
    }
}
