package dev.purlin.consul.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.testkit.ConsulContract;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay.Answer;
import dev.purlin.testkit.Relay.Asked;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A current Consul Enterprise in memory, for what the Consul that can be installed lacks. Each part adds its own routes. Statuses and
 * texts are those of Consul's source, and bodies are decoded by the {@link ConsulContract}. Enterprise's source is not
 * public, so its parts follow the API documentation, and a text of ours is marked as {@link #unsourced}.
 */
public final class StandIn implements Function<Asked, Answer> {
    /** Answers a request; the arguments are the groups of the route's pattern. */
    public interface Handler {
        Answer handle(Asked request, List<String> arguments);
    }

    /** Ends a request with an error. */
    public static final class Refusal extends RuntimeException {
        private final int status;

        public Refusal(int status, String message) {
            super(message);
            this.status = status;
        }
    }

    static final String UNKNOWN_PATH = "Invalid URL path: not a recognized HTTP API endpoint";

    /** How each handler starts its refusal of a body. Config entries have a decoder of their own. */
    private static final Map<String, String> DECODERS = Map.of(
            "txn", "Failed to parse body: ",
            "acl/policy", "Policy decoding failed: ",
            "acl/role", "Role decoding failed: ",
            "acl/token", "Token decoding failed: ",
            "acl/auth-method", "AuthMethod decoding failed: ",
            "acl/binding-rule", "BindingRule decoding failed: ",
            "acl/login", "Failed to decode request body: ",
            "peering", "Body decoding failed: ",
            "catalog", "Request decode failed: ",
            "query", "Request decode failed: ");

    private record Route(String method, Pattern path, Handler handler) {}

    private final List<Route> routes = new ArrayList<>();
    private long index = 10;

    public StandIn() {
        on("GET", "status/peers", (request, none) -> Answer.json(Props.json("['127.0.0.1:8300']")));
        on("GET", "status/leader", (request, none) -> Answer.json(Props.json("'127.0.0.1:8300'")));
        on(
                "GET",
                "agent/self",
                (request, none) -> Answer.json(Props.json("{Config: {Datacenter: 'dc1', Version: '2.0.0+ent'}}")));
        on(
                "GET",
                "acl/token/self",
                (request, none) -> Answer.json(Props.json("{Namespace: 'default', Partition: 'default'}")));
        on("GET", "(namespaces|partitions)", (request, none) -> Answer.json(Props.json("[{Name: 'default'}]")));
    }

    /** Adds a route below {@code /v1/}. A later route wins over an earlier one. */
    public StandIn on(String method, String path, Handler handler) {
        routes.add(0, new Route(method, Pattern.compile(path.startsWith("/") ? path : "/v1/" + path), handler));
        return this;
    }

    /** The Raft index of a new write. */
    public long nextIndex() {
        return ++index;
    }

    /** The partition and namespace that a request is for, as a key. */
    public static String tenancy(Asked request) {
        return request.query("partition").orElse("default") + "/"
                + request.query("ns").orElse("default");
    }

    @Override
    public synchronized Answer apply(Asked request) {
        for (Route route : routes) {
            Matcher match = route.path().matcher(request.path());
            if (route.method().equals(request.method()) && match.matches()) {
                try {
                    refuseUnknownFields(request);
                    return route.handler()
                            .handle(
                                    request,
                                    IntStream.rangeClosed(1, match.groupCount())
                                            .mapToObj(match::group)
                                            .toList());
                } catch (Refusal refusal) {
                    return Answer.text(refusal.status, refusal.getMessage());
                }
            }
        }
        return Answer.text(404, UNKNOWN_PATH);
    }

    /** A check's definition has a decoder of its own, which lets unknown fields pass. */
    private static void refuseUnknownFields(Asked request) {
        if (request.path().equals("/v1/config")) {
            return;
        }
        String start = DECODERS.entrySet().stream()
                .filter(decoder -> request.path().startsWith("/v1/" + decoder.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(unsourced(""));
        ConsulContract.find().stream()
                .flatMap(contract -> contract.faults(request).stream())
                .filter(fault -> !(fault.unknown() && fault.path().contains(".Definition.")))
                .findFirst()
                .ifPresent(fault -> {
                    String name = fault.path().substring(fault.path().lastIndexOf('.') + 1);
                    throw new Refusal(
                            400,
                            start
                                    + (fault.unknown()
                                            ? "json: unknown field \"" + name + "\""
                                            : unsourced(fault.toString())));
                });
    }

    /** A refusal whose wording is not known, so that no client can come to depend on it. */
    static String unsourced(String reason) {
        return "the stand-in says: " + reason;
    }

    /** Adds the fields that Go writes even when they are empty. */
    static void complete(JsonNode object, String fields) {
        Props.json(fields)
                .properties()
                .forEach(field -> ((ObjectNode) object).putIfAbsent(field.getKey(), field.getValue()));
    }

    /** The limit that agent/structs puts on every kind of metadata. */
    static boolean isTooLong(JsonNode text) {
        return text.asText().getBytes(UTF_8).length > 512;
    }
}
