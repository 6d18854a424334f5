package dev.purlin.kit;

/** A failure that the user can act on. Its message is all that they see, so it names the cause and the mend. */
public class ProviderException extends RuntimeException {
    public ProviderException(String message) {
        super(message);
    }

    public ProviderException(String message, Throwable cause) {
        super(message, cause);
    }
}
