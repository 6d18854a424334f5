package dev.purlin.kit;

/** What creates and updates have in common. */
public interface Write<R extends Record> {
    /** What the program asks for. In an update, what it leaves to the server is filled in from the recorded state. */
    R declared();

    /**
     * Reports the state so far. It is recorded if the write then fails, and otherwise is what the read that follows
     * knows, which is how values that the server shows only once reach the state.
     */
    void reached(R state);

    /** Reports the final state, which spares the read that would follow. */
    void finished(R state);
}
