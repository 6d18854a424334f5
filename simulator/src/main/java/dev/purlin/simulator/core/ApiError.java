package dev.purlin.simulator.core;

import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A refusal, with the status and text that Proxmox gives it. The text lacks its final line feed. */
public final class ApiError extends RuntimeException {
    private final int status;
    private final String text;
    private final Map<String, String> errors;

    public ApiError(int status, String text) {
        this(status, text, Map.of());
    }

    public ApiError(int status, String text, Map<String, String> errors) {
        super(status + " " + text + (errors.isEmpty() ? "" : " " + errors));
        this.status = status;
        this.text = text;
        this.errors = errors;
    }

    /** What Perl's {@code die} in a handler leads to: a 500, or the exit status of a task. */
    public static ApiError failure(String text) {
        return new ApiError(500, text);
    }

    /** A text as Perl ends it when {@code die} was given no line feed; the place is as in {@code Tools.pm line 3}. */
    public static String at(String text, String place) {
        return text + " at /usr/share/perl5/PVE/" + place + ".";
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

    /** Fails with a 400 about the parameter if the condition holds. */
    public static void refuseIf(boolean condition, String parameter, String text) {
        if (condition) {
            throw parameter(parameter, text);
        }
    }

    /** The value, or a 500 if there is none. */
    public static <T> T found(@Nullable T value, String text) {
        if (value == null) {
            throw failure(text);
        }
        return value;
    }

    /** Runs the body, and makes any refusal a 500 that reads {@code <prefix>: ...}. An empty prefix changes nothing. */
    public static void prefixed(String prefix, Runnable body) {
        try {
            body.run();
        } catch (ApiError e) {
            throw prefix.isEmpty() ? e : failure(prefix + ": " + e.printed());
        }
    }

    /** Runs the body, and makes any refusal a 500, as Perl does when it throws an exception again as text. */
    public static void flattened(Runnable body) {
        try {
            body.run();
        } catch (ApiError e) {
            throw failure(e.printed());
        }
    }

    /** The exception as Perl prints it: its status unless that is 500, its text, and a line for each fault. */
    public String printed() {
        var lines = new StringJoiner("\n").add(status == 500 ? text : status + " " + text);
        errors.forEach((name, fault) -> lines.add(name + ": " + fault));
        return lines.toString();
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
