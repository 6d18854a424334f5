package dev.purlin.kit.http;

import dev.purlin.kit.ProviderException;

/** No complete reply came. */
public final class TransportFailure extends ProviderException {
    public enum Stage {
        /** No connection was made, so the server did nothing. */
        CONNECT,
        /** The two sides do not trust each other; trying again will not help. */
        TLS,
        /** The request went out, so the server may have acted on it. */
        EXCHANGE
    }

    private final Stage stage;

    TransportFailure(Stage stage, String message, Throwable cause) {
        super(message, cause);
        this.stage = stage;
    }

    public Stage stage() {
        return stage;
    }
}
