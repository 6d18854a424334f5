package dev.purlin.consul.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.format.GoDuration;
import dev.purlin.kit.http.Reply;
import dev.purlin.kit.http.Request;
import dev.purlin.kit.http.TransportFailure;
import dev.purlin.kit.request.RequestFailure.Fate;
import dev.purlin.kit.text.Urls;
import dev.purlin.kit.value.Json;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** One URL of the API, with what is safe to do about each way that a request to it can fail. */
public final class Endpoint {

    private final Consul consul;
    private final String path;
    private final List<Map.Entry<String, String>> query;
    private final boolean scoped;

    Endpoint(Consul consul, String path) {
        this(consul, path, List.of(), true);
    }

    private Endpoint(Consul consul, String path, List<Map.Entry<String, String>> query, boolean scoped) {
        this.consul = consul;
        this.path = path;
        this.query = query;
        this.scoped = scoped;
    }

    public Endpoint query(String name, Object value) {
        var longer = new ArrayList<>(query);
        longer.add(Map.entry(name, value.toString()));
        return new Endpoint(consul, path, longer, scoped);
    }

    /** Adds the parameter if it is set and not empty. */
    public Endpoint query(String name, Optional<?> value) {
        return value.map(Object::toString)
                .filter(text -> !text.isEmpty())
                .map(text -> query(name, text))
                .orElse(this);
    }

    /** The same endpoint without the scope's datacenter, namespace and partition. */
    public Endpoint unscoped() {
        return new Endpoint(consul, path, query, false);
    }

    public JsonNode get() {
        return json(send("GET", Optional.empty()));
    }

    /** The object, or empty if it is proven not to exist. */
    public Optional<JsonNode> find() {
        return unlessMissing(this::get).filter(node -> !node.isNull());
    }

    /** A write that does no harm when repeated. */
    public JsonNode put(JsonNode body) {
        return json(send("PUT", Optional.of(Json.bytes(body))));
    }

    /** A write that must not happen twice. If its reply is lost, the lookup tells whether it arrived. */
    public JsonNode create(String method, JsonNode body, Supplier<Optional<JsonNode>> lookup) {
        return consul.requests().create(() -> json(sendOnce(method, Optional.of(Json.bytes(body)))), lookup);
    }

    /** Writes over exactly the version that was read; index 0 stands for none. {@code what} names the object. */
    public void checkAndSet(long index, JsonNode body, Object what) {
        if (!query("cas", index).put(body).asBoolean()) {
            throw ConsulException.changing(what);
        }
    }

    /**
     * Overwrites an object that has no guard. The plan reads it and gives the body, or nothing if no write is needed.
     * After a write whose outcome is unknown the plan is made again, so that it sees what has landed since.
     */
    public Optional<Reply> rewrite(Supplier<Optional<ObjectNode>> plan) {
        return consul.requests()
                .repeat(() -> plan.get().map(json -> sendOnce("PUT", Optional.of(Json.bytes(json)))), Fate.UNCERTAIN);
    }

    /** Deletes the object; one that is proven not to be there is a success. */
    public void delete() {
        // Consul answers the delete of an ACL object with 404 also when it is the caller's token that it lacks.
        consul.requests()
                .waiting("deleting again")
                .require(
                        () -> unlessMissing(() -> send("DELETE", Optional.empty()))
                                        .isPresent()
                                || !isAcl()
                                || find().isEmpty(),
                        "Consul finds nothing to delete at " + path
                                + ", yet still shows it; check that the token is valid in the primary datacenter");
    }

    /** Runs a request to this endpoint; empty if the answer proves that the object is not there. */
    private <T> Optional<T> unlessMissing(Supplier<T> request) {
        // The proof of a new token may have to wait for it, and then says nothing of the answer before.
        boolean askAgain = consul.hasNewToken();
        while (true) {
            try {
                return Optional.of(request.get());
            } catch (ConsulException e) {
                if (e.kind() == ConsulException.Kind.NOT_FOUND) {
                    proveConsul();
                    return Optional.empty();
                }
                if (e.kind() != ConsulException.Kind.ACL_NOT_FOUND || !isAcl()) {
                    throw e;
                }
                proveToken();
                if (!askAgain) {
                    return Optional.empty();
                }
                askAgain = false;
            }
        }
    }

    /** Since 1.11 Consul says so if it leaves out what a token may not read. */
    public static boolean isFiltered(Reply reply) {
        return reply.header("X-Consul-Results-Filtered-By-ACLs")
                .filter("true"::equals)
                .isPresent();
    }

    private boolean isAcl() {
        return path.startsWith("acl/");
    }

    /** Before 1.15, Consul reports a missing policy or token as it does an unknown caller. */
    private boolean blamesCaller(String method) {
        return !method.equals("GET") || !path.matches("acl/(policy|token)/(?!self$).+");
    }

    /** Sends a request that does no harm when repeated, waiting out passing faults. */
    public Reply send(String method, Optional<byte[]> body) {
        return send(method, body, true);
    }

    /** Sends a request again only after faults that prove it was not acted on. */
    public Reply sendOnce(String method, Optional<byte[]> body) {
        return send(method, body, false);
    }

    public JsonNode json(Reply reply) {
        try {
            return Json.parse(reply.bytes());
        } catch (IllegalArgumentException e) {
            throw notConsul();
        }
    }

    private Reply send(String method, Optional<byte[]> body, boolean repeatable) {
        try {
            return consul.requests().send(repeatable, () -> attempt(method, body));
        } catch (ConsulException e) {
            Consul fallback = consul.withProviderToken()
                    .filter(unused -> e.kind() == ConsulException.Kind.ACL_NOT_FOUND)
                    .orElseThrow(() -> e);
            Operation.warn("the recorded token is no longer valid, so the provider's is used");
            return new Endpoint(fallback, path, query, scoped).send(method, body, repeatable);
        }
    }

    private Reply attempt(String method, Optional<byte[]> body) {
        Connection connection = consul.connection;
        var parameters = new ArrayList<>(query);
        if (scoped) {
            parameters.addAll(new Edition(consul).parameters());
        }
        var headers = new ArrayList<>(connection.headers);
        consul.scope().token().ifPresent(token -> headers.add(Map.entry("X-Consul-Token", token.strip())));
        String full = path.startsWith("/") ? path : "/v1/" + path;
        String target = connection.prefix + full + (parameters.isEmpty() ? "" : "?" + Urls.form(parameters));
        String name = method + " " + URLDecoder.decode(full, UTF_8);
        if (isAcl() && !method.equals("GET")) {
            connection.written.set(true);
        }
        try {
            Reply reply = connection.http.send(new Request(
                    method,
                    target,
                    headers,
                    body.map(bytes -> Request.Body.of("application/json", bytes)),
                    patience()));
            if (reply.status() / 100 != 2) {
                ConsulException refusal = ConsulException.of(name, reply);
                if (refusal.kind() == ConsulException.Kind.ACL_NOT_FOUND
                        && consul.hasNewToken()
                        && blamesCaller(method)) {
                    throw refusal.passing();
                }
                throw Lacking.in(consul.subject, method, refusal)
                        .map(refusal::because)
                        .orElse(refusal);
            }
            if (isFiltered(reply)) {
                Operation.glance()
                        .ifPresent(glance -> glance.unseen()
                                .accept("Consul left results out of " + name + ", since the token may not read them"));
            }
            return reply;
        } catch (TransportFailure failure) {
            throw ConsulException.of(name, failure);
        }
    }

    /** A blocking query is silent for as long as it asks to wait, and Consul adds up to a sixteenth. */
    private Duration patience() {
        Duration wait = query.stream()
                .filter(parameter -> parameter.getKey().equals("wait"))
                .map(parameter -> GoDuration.parse(parameter.getValue()))
                .findFirst()
                .orElse(
                        query.stream().anyMatch(p -> p.getKey().equals("index"))
                                ? Duration.ofMinutes(5)
                                : Duration.ZERO);
        return consul.requests().patience().plus(wait).plusMillis(wait.toMillis() / 16);
    }

    /** A wrong path prefix gives 404 for everything, which must not read as everything being gone. */
    private void proveConsul() {
        consul.once("is Consul", () -> {
            try {
                if (consul.at("status/leader").unscoped().get().isTextual()) {
                    return true;
                }
            } catch (ConsulException e) {
                if (e.kind() != ConsulException.Kind.NOT_FOUND) {
                    throw e;
                }
            }
            throw notConsul();
        });
    }

    private void proveToken() {
        // Without a token the agent uses its default one, which any read of the catalog resolves.
        consul.at(consul.scope().token().isPresent() ? "acl/token/self" : "catalog/node/-")
                .unscoped()
                // A local token is valid in its own datacenter alone.
                .query("dc", consul.scope().datacenter())
                .get();
    }

    private ProviderException notConsul() {
        return new ProviderException(consul.connection.http.address() + consul.connection.prefix
                + " does not answer as Consul's API does; check address and any proxy in between");
    }
}
