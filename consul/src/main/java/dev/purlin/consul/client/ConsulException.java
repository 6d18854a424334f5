package dev.purlin.consul.client;

import dev.purlin.kit.Words;
import dev.purlin.kit.http.Reply;
import dev.purlin.kit.http.TransportFailure;
import dev.purlin.kit.request.RequestFailure;
import java.util.regex.Pattern;

/** A request failed. This is the one place that reads Consul's statuses and messages. */
public final class ConsulException extends RequestFailure {
    public enum Kind {
        NOT_FOUND,
        /** Consul knows no such token or policy. Before 1.15 that may be the caller's token or the object asked for. */
        ACL_NOT_FOUND,
        DENIED,
        /** A guard failed, since someone else wrote after our read. */
        STALE,
        /** ACLs have been bootstrapped already. */
        BOOTSTRAPPED,
        /** A config entry does not go with the others as they are now. */
        OUT_OF_ORDER,
        /** The name is taken. */
        EXISTS,
        /** A transaction was rolled back; the body says why. */
        ROLLED_BACK,
        TOO_LARGE,
        /** Nothing was done, and it may work in a moment. */
        BUSY,
        /** Autopilot finds the servers unhealthy; the body is its report. */
        UNHEALTHY,
        /** No connection was made. */
        UNREACHABLE,
        /** The server may or may not have acted. */
        UNCERTAIN,
        /** This server's version or edition lacks what was asked for. */
        UNSUPPORTED,
        REJECTED
    }

    private static final String ACLS_OFF = "ACL support disabled";
    // Validation errors come as 500 too, so only these texts justify a retry.
    private static final Pattern NOT_STARTED =
            Pattern.compile("No cluster leader|No known Consul servers|node is not the leader|rate limit exceeded"
                    + "|Not ready to serve consistent reads|ACL system is currently in legacy mode"
                    + "|error getting client: failed to get conn|Remote DC has no server currently reachable");
    private static final Pattern INTERRUPTED = Pattern.compile("leadership lost|raft is already shutdown"
            + "|timed out enqueuing"
            + "|(call|stream): (EOF|unexpected EOF|stream closed|session shutdown|i/o|connection|(read|write) tcp)");
    private static final Pattern TAKEN = Pattern.compile("already (exists|in use)|aliases an existing query name");
    private static final Pattern UNKNOWN_FIELD = Pattern.compile("unknown field|invalid config (key|entry kind)");

    private static final Pattern AMONG_ENTRIES = Pattern.compile(
            "does not permit advanced routing|does not have a subset named|uses inconsistent protocols"
                    + "|incompatible with L7 intentions|does not match defined listener protocol|Referenced JWT Provider does not exist|cannot delete jwt provider");

    private final Kind kind;
    private final String body;

    public ConsulException(Kind kind, String message, String body) {
        this(kind, fateOf(kind), message, body);
    }

    private ConsulException(Kind kind, Fate fate, String message, String body) {
        super(fate, message);
        this.kind = kind;
        this.body = body;
    }

    private static Fate fateOf(Kind kind) {
        return switch (kind) {
            case UNREACHABLE -> Fate.UNREACHABLE;
            case BUSY -> Fate.BUSY;
            case UNCERTAIN -> Fate.UNCERTAIN;
            case STALE -> Fate.STALE;
            case EXISTS -> Fate.EXISTS;
            default -> Fate.REFUSED;
        };
    }

    /** Consul answers a failed check-and-set with a plain false. The message is shown if that goes on and on. */
    public static ConsulException stale(String message) {
        return new ConsulException(Kind.STALE, message, "");
    }

    public static ConsulException changing(Object what) {
        return stale(what + " keeps changing; stop whatever else writes it, and try again");
    }

    /** The same failure, as one that is expected to pass. */
    ConsulException passing() {
        return new ConsulException(kind, Fate.BUSY, String.valueOf(getMessage()), body);
    }

    public Kind kind() {
        return kind;
    }

    /** The reply's text. */
    public String body() {
        return body;
    }

    /** The same failure, led by what the server is known to lack instead of followed by a guess. */
    ConsulException because(String lacking) {
        return new ConsulException(
                kind, lacking + ". " + String.valueOf(getMessage()).replace(mend(kind, body), ""), body);
    }

    static ConsulException of(String request, TransportFailure failure) {
        return switch (failure.stage()) {
            case CONNECT ->
                new ConsulException(
                        Kind.UNREACHABLE,
                        failure.getMessage() + "; check address (or CONSUL_HTTP_ADDR) and that Consul is running",
                        "");
            case TLS ->
                new ConsulException(
                        Kind.REJECTED, failure.getMessage() + "; check scheme, caFile, certFile and keyFile", "");
            case EXCHANGE -> new ConsulException(Kind.UNCERTAIN, request + ": " + failure.getMessage(), "");
        };
    }

    static ConsulException of(String request, Reply reply) {
        String body = reply.text();
        Kind kind = classify(reply.status(), body, reply.isHtml());
        String said = Words.quote(body.isBlank() ? reply.reason() : body);
        String message;
        if (reply.isHtml() || reply.status() / 100 == 3) {
            message = request + " was answered " + reply.status() + " with a web page or a redirect, not by Consul's"
                    + " API; check address and any proxy in between";
        } else {
            message = "Consul answered " + request + " with " + reply.status() + ": " + said + mend(kind, body);
        }
        return new ConsulException(kind, message, body);
    }

    private static Kind classify(int status, String body, boolean html) {
        if (status == 429 && body.contains("\"FailureTolerance\"")) {
            return Kind.UNHEALTHY;
        }
        boolean own = !html && (status == 500 || status == 503);
        if (status == 429 || (own && NOT_STARTED.matcher(body).find())) {
            return Kind.BUSY;
        }
        // A proxy gives these whether or not Consul has acted.
        if ((status >= 502 && status <= 504)
                || (status == 500 && (html || INTERRUPTED.matcher(body).find()))) {
            return Kind.UNCERTAIN;
        }
        if (html) {
            return status == 413 ? Kind.TOO_LARGE : Kind.REJECTED;
        }
        if (body.contains("ACL bootstrap no longer allowed")
                || (status == 500 && AMONG_ENTRIES.matcher(body).find())) {
            return status == 403 ? Kind.BOOTSTRAPPED : Kind.OUT_OF_ORDER;
        }
        if (TAKEN.matcher(body).find() && (status == 400 || status == 500)) {
            return Kind.EXISTS;
        }
        return switch (status) {
            case 401 -> body.contains(ACLS_OFF) ? Kind.UNSUPPORTED : Kind.REJECTED;
            case 403 -> body.contains("ACL not found") ? Kind.ACL_NOT_FOUND : Kind.DENIED;
            case 404 -> Kind.NOT_FOUND;
            case 405 -> Kind.UNSUPPORTED;
            case 409 -> Kind.ROLLED_BACK;
            case 413 -> Kind.TOO_LARGE;
            default ->
                body.contains("Enterprise") || UNKNOWN_FIELD.matcher(body).find() ? Kind.UNSUPPORTED : Kind.REJECTED;
        };
    }

    private static String mend(Kind kind, String body) {
        if (body.contains(ACLS_OFF)) {
            return "; set acl.enabled in the agents' configuration";
        }
        return switch (kind) {
            case ACL_NOT_FOUND ->
                "; the token is unknown, expired or revoked, so set a valid one in token (or CONSUL_HTTP_TOKEN)";
            case DENIED -> "; use a token that has the permission";
            case UNSUPPORTED -> body.contains("Enterprise") ? "" : "; if the name is right, it needs a newer Consul";
            default -> "";
        };
    }
}
