package dev.purlin.kit;

/** What a step does to the world that a diff of properties does not show. The text is a whole sentence. */
public record Effect(Kind kind, String text) {
    public enum Kind {
        /** A guest is stopped and started. */
        RESTARTS,
        /** A guest is stopped, and stays so. */
        STOPS,
        /** A change is stored, and takes effect only later. */
        DEFERS,
        /** A guest goes to another node. */
        MIGRATES,
        /** A volume leaves its guest, and keeps its data. */
        DETACHES,
        /** A volume that has data goes into a slot. */
        ATTACHES,
        /** Data is lost. */
        DESTROYS,
        /** A volume goes whose content is generated. */
        DISCARDS,
        /** A precaution is taken, or could be. It is not worth a warning. */
        PROTECTS,
        /** Changes that are not ours come into force too. */
        ACTIVATES,
        /** Someone gains or loses access. */
        CHANGES_ACCESS,
        /** Access goes to someone new, or cannot be reviewed. Neither is worth a warning. */
        NOTES_ACCESS;

        public Effect saying(String text) {
            return new Effect(this, text);
        }
    }

    public void show() {
        if (kind == Kind.NOTES_ACCESS || kind == Kind.PROTECTS) {
            Operation.info(text);
        } else {
            Operation.warn(text);
        }
    }
}
