package dev.purlin.simulator.core;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A refusal, with the status and text that Proxmox gives it. */
public final class ApiError extends RuntimeException {
    private final int status;
    private final String text;
    private final Map<String, String> errors;

    public ApiError(int status, String text) {
        this(status, text, Map.of());
    }

    private ApiError(int status, String text, Map<String, String> errors) {
        super(status + " " + text + (errors.isEmpty() ? "" : " " + errors));
        this.status = status;
        this.text = text;
        this.errors = errors;
    }

    /** What Perl's {@code die} in a handler leads to: a 500, or the exit status of a task. */
    public static ApiError failure(String text) {
        return new ApiError(500, text);
    }

    public static ApiError parameter(String name, String text) {
        return parameters(Map.of(name, text));
    }

    public static ApiError parameters(Map<String, String> errors) {
        return new ApiError(400, "Parameter verification failed.", errors);
    }

    /** The detail is {@code "<path>, <privilege>"}, or empty. */
    public static ApiError forbidden(String detail) {
        return new ApiError(403, "Permission check failed" + (detail.isEmpty() ? "" : " (" + detail + ")"));
    }

    /** Fails with a 500 if the condition holds. */
    public static void failIf(boolean condition, String text) {
        if (condition) {
            throw failure(text);
        }
    }

    /** The value, or a 500 if there is none. */
    public static <T> T found(@Nullable T value, String text) {
        if (value == null) {
            throw failure(text);
        }
        return value;
    }

    /** Runs the body, and puts the prefix before the text of a 500, as in {@code create user failed: ...}. */
    public static void prefixed(String prefix, Runnable body) {
        try {
            body.run();
        } catch (ApiError e) {
            throw e.status == 500 && !prefix.isEmpty() ? failure(prefix + ": " + e.text) : e;
        }
    }

    public int status() {
        return status;
    }

    public String text() {
        return text;
    }

    public Map<String, String> errors() {
        return errors;
    }
}
