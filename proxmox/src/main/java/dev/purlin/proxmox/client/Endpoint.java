package dev.purlin.proxmox.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Stopwatch;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.http.Request;
import dev.purlin.kit.request.RequestFailure.Fate;
import dev.purlin.kit.request.Requests;
import dev.purlin.kit.text.Urls;
import dev.purlin.proxmox.client.ProxmoxException.Kind;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** One URL of the API, with what is safe to do about each way that a request to it can fail. Calls return {@code data}. */
public final class Endpoint {

    // A volume and an address range have slashes, so there the rest of the path is one value.
    private static final Pattern TAKES_THE_REST = Pattern.compile(".*/(content|ipset/[^/]+)/");

    record Options(Params query, Requests requests, String since) {
        static Options of(Proxmox proxmox) {
            return new Options(Params.none(), proxmox.requests(), "");
        }
    }

    private final Proxmox proxmox;
    private final String path;
    private final Options options;

    Endpoint(Proxmox proxmox, String path, Options options) {
        this.proxmox = proxmox;
        this.path = path;
        this.options = options;
    }

    /** The endpoint further down; each name is encoded as one segment. */
    public Endpoint at(Object... names) {
        String longer = path;
        for (Object name : names) {
            longer += "/" + segment(longer + "/", name);
        }
        return new Endpoint(proxmox, longer, options);
    }

    /** Proxmox decodes a path before it splits it, so a slash in a name would lead to another call. */
    static String segment(String before, Object name) {
        if (name.toString().contains("/") && !TAKES_THE_REST.matcher(before).matches()) {
            throw new ProviderException("\"" + name + "\" cannot be a name or an ID here; take the slash out");
        }
        String segment = Urls.segment(name.toString());
        // Proxmox reads a path as Latin-1, and a user is the one object with a URL whose name may leave ASCII.
        return before.equals("access/users/") && ISO_8859_1.newEncoder().canEncode(name.toString())
                ? URLEncoder.encode(name.toString(), ISO_8859_1).replace("+", "%20")
                : segment;
    }

    /** Adds a parameter to every call, as {@link Params#set} does. */
    public Endpoint with(String name, Object value) {
        Params query = Params.none().and(options.query()).set(name, value);
        return new Endpoint(proxmox, path, new Options(query, options.requests(), options.since()));
    }

    /** Waits out passing faults for this long instead of the usual time; zero asks just once. */
    public Endpoint retryingFor(Duration budget) {
        return new Endpoint(
                proxmox, path, new Options(options.query(), options.requests().within(budget), options.since()));
    }

    /** Names the release of Proxmox VE that brought this call, for the error that an older one causes. */
    public Endpoint since(String release) {
        return new Endpoint(proxmox, path, new Options(options.query(), options.requests(), release));
    }

    public JsonNode get() {
        return send("GET", Params.none());
    }

    /** The whole reply, for what stands beside {@code data}. */
    public JsonNode envelope() {
        return exchange("GET", Params.none(), Optional.empty(), true);
    }

    /** The object, or empty if it is proven not to exist. */
    public Optional<JsonNode> find() {
        return unlessMissing(this::get);
    }

    /** A write that does no harm when repeated. */
    public JsonNode put(Params params) {
        return send("PUT", params);
    }

    /** A write that is sent again only after faults that prove it was not acted on. */
    public JsonNode post(Params params) {
        return sendOnce("POST", params);
    }

    /** Deletes the object; one that is not there is a success. */
    public void delete() {
        unlessMissing(() -> send("DELETE", Params.none()));
    }

    /**
     * A POST that must not happen twice, for an object that the caller knows did not exist before. When the outcome is
     * unknown, {@code arrived} decides whether to send it again. The result is empty if the reply was lost.
     */
    public Optional<JsonNode> create(Params params, BooleanSupplier arrived) {
        return options.requests()
                .create(
                        () -> Optional.of(post(params)),
                        () -> arrived.getAsBoolean() ? Optional.of(Optional.<JsonNode>empty()) : Optional.empty());
    }

    /** Starts a task. A reply that names none counts as a task that has succeeded. */
    public Task start(String method, Params params) {
        return new Task(proxmox, sendOnce(method, params));
    }

    /**
     * Runs a task to its end, again if it fails to get a lock.
     *
     * @param what the work, for status lines and errors, as in "cloning VM 100"
     */
    public void run(String method, Params params, String what, Duration timeout) {
        Stopwatch spent = Operation.stopwatch();
        options.requests()
                .within(timeout)
                .repeat(
                        () -> {
                            start(method, params).await(what, timeout.minus(spent.elapsed()));
                            return true;
                        },
                        Fate.BUSY);
    }

    /** Posts content as it is produced. The body must be able to write itself more than once. */
    public Task upload(Request.Body content) {
        return new Task(
                proxmox,
                exchange("POST", Params.none(), Optional.of(content), false).path("data"));
    }

    /** Sends a request that does no harm when repeated, waiting out passing faults. */
    public JsonNode send(String method, Params params) {
        return exchange(method, params, Optional.empty(), true).path("data");
    }

    /** Sends a request again only after faults that prove it was not acted on. */
    public JsonNode sendOnce(String method, Params params) {
        return exchange(method, params, Optional.empty(), false).path("data");
    }

    /** Runs a request; empty if the answer proves that the object is not there. */
    public static <T> Optional<T> unlessMissing(Supplier<T> request) {
        try {
            return Optional.of(request.get());
        } catch (ProxmoxException e) {
            if (e.is(Kind.MISSING)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private JsonNode exchange(String method, Params params, Optional<Request.Body> content, boolean repeatable) {
        Request request = Transport.request(
                method,
                path,
                Params.none().and(options.query()).and(params),
                content,
                options.requests().patience());
        try {
            return authenticated(request, repeatable, true);
        } catch (ProxmoxException e) {
            throw e.is(Kind.UNSUPPORTED) ? tooOld(e) : e;
        } finally {
            if (path.startsWith("pools") && !method.equals("GET")) {
                proxmox.guestList().drop();
            }
        }
    }

    /** A login does no harm when repeated, whatever the request that needs it. */
    private JsonNode authenticated(Request request, boolean repeatable, boolean mayLogInAgain) {
        List<Map.Entry<String, String>> credentials = options.requests().send(true, proxmox.login::headers);
        if (!request.method().equals("GET")) {
            proxmox.written = true;
        }
        try {
            return options.requests().send(repeatable, () -> proxmox.transport.send(request, credentials));
        } catch (ProxmoxException e) {
            if (e.is(Kind.UNAUTHENTICATED) && mayLogInAgain && proxmox.login.forget(credentials)) {
                return authenticated(request, repeatable, false);
            }
            throw e;
        }
    }

    private ProxmoxException tooOld(ProxmoxException e) {
        String needed =
                options.since().isEmpty() ? "a newer Proxmox VE" : "Proxmox VE " + options.since() + " or newer";
        return new ProxmoxException(e.kind(), e.getMessage() + "; this needs " + needed, e.said());
    }
}
