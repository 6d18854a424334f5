package dev.purlin.kit.format;

/** A kind of string. Implementations are public and take no constructor arguments. */
public interface Format {
    /**
     * The spelling shared by all texts that mean the same; empty if the text means the same as none. An optional
     * property that is empty counts as unset and is not asked about.
     *
     * @throws IllegalArgumentException with words that follow the property's name, such as "must be a duration"
     */
    String canonical(String text);

    /** Whether this text holds a credential, which makes a top-level property secret. It must not throw. */
    default boolean holdsSecret(String text) {
        return false;
    }

    /** Whether such a text is a whole JSON object, which a program may have read from a file. */
    default boolean isDocument() {
        return false;
    }

    /** Whether the bridged provider records such a text in a spelling of its own, so that only the input can be trusted. */
    default boolean isRespelledByBridge() {
        return false;
    }
}
