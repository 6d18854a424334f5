package dev.purlin.consul.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.format.GoDuration;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay.Answer;
import dev.purlin.testkit.Relay.Asked;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * {@code /v1/config}, with what Consul does to an entry before it stores it. It does not compile discovery chains, so
 * entries are not held against each other.
 */
public final class ConfigEntryRoutes {
    private final Map<String, ObjectNode> entries = new TreeMap<>();
    private final StandIn standIn;

    private ConfigEntryRoutes(StandIn standIn) {
        this.standIn = standIn;
    }

    public static StandIn install(StandIn standIn) {
        var routes = new ConfigEntryRoutes(standIn);
        return standIn.on("PUT", "config", (request, none) -> routes.apply(request))
                .on("GET", "config/([^/]+)", (request, kind) -> routes.list(request, kind.get(0)))
                .on("GET", "config/([^/]+)/(.+)", routes::read)
                .on("DELETE", "config/([^/]+)/(.+)", (request, id) -> {
                    String key = key(StandIn.tenancy(request), id.get(0), id.get(1));
                    if (request.query("cas").isEmpty()) {
                        routes.entries.remove(key);
                        return Answer.json(Json.object());
                    }
                    boolean current = routes.entries
                            .getOrDefault(key, Json.object())
                            .path("ModifyIndex")
                            .asText()
                            .equals(request.query("cas").get());
                    return Answer.text(200, Boolean.toString(current && routes.entries.remove(key) != null));
                });
    }

    private static String key(String tenancy, String kind, String name) {
        EntryStructs.requireKind(kind);
        return tenancy + "/" + kind + "/" + name;
    }

    private Answer read(Asked request, List<String> id) {
        ObjectNode entry = entries.get(key(StandIn.tenancy(request), id.get(0), id.get(1)));
        return entry == null
                ? Answer.text(404, "Config entry not found for \"" + id.get(0) + "\" / \"" + id.get(1) + "\"")
                : Answer.json(entry);
    }

    private Answer list(Asked request, String kind) {
        String prefix = key(StandIn.tenancy(request), kind, "");
        return Answer.json(Json.array()
                .addAll(entries.entrySet().stream()
                        .filter(entry -> entry.getKey().startsWith(prefix))
                        .map(Map.Entry::getValue)
                        .toList()));
    }

    private Answer apply(Asked request) {
        String kind =
                request.json().path("Kind").asText(request.json().path("kind").asText());
        ObjectNode entry = EntryStructs.decode(kind, request.json());
        String name = entry.path("Name").asText(kind.equals("mesh") ? kind : "");
        refuseIf(name.isEmpty(), "Name is required");
        entry.path("Meta")
                .properties()
                .forEach(label -> refuseIf(
                        StandIn.isTooLong(label.getValue()),
                        "Meta value for key \"" + label.getKey() + "\" exceeds maximum length 512"));
        String partition = kind.equals("exported-services")
                ? name
                : entry.path("Partition").asText(request.query("partition").orElse("default"));
        String namespace = entry.path("Namespace").asText(request.query("ns").orElse("default"));
        normalise(entry.put("Partition", partition).put("Namespace", namespace));

        String key = key(partition + "/" + namespace, kind, name);
        JsonNode old = entries.getOrDefault(key, Json.object());
        if (request.query("cas")
                .filter(cas -> !cas.equals(old.path("ModifyIndex").asText("0")))
                .isPresent()) {
            return Answer.text(200, "false");
        }
        long index = standIn.nextIndex();
        entry.put("Hash", index * 31)
                .put("CreateIndex", old.path("CreateIndex").asLong(index))
                .put("ModifyIndex", index);
        entries.put(key, entry);
        return Answer.text(200, "true");
    }

    private static void normalise(ObjectNode entry) {
        for (JsonNode methods : entry.findValues("Methods")) {
            for (int i = 0; i < methods.size(); i++) {
                ((ArrayNode) methods).set(i, methods.get(i).asText().toUpperCase(Locale.ROOT));
            }
        }
        switch (entry.path("Kind").asText()) {
            case "service-defaults" -> {
                refuseIf(
                        entry.has("UpstreamConfig") && entry.has("Destination"),
                        "UpstreamConfig and Destination are mutually exclusive for service defaults");
                entry.put("Protocol", entry.path("Protocol").asText().toLowerCase(Locale.ROOT));
                entry.at("/UpstreamConfig/Overrides").forEach(upstream -> inherit(upstream, entry));
            }
            case "service-router" ->
                entry.path("Routes")
                        .valueStream()
                        .filter(route -> route.path("Match").has("HTTP") && route.has("Destination"))
                        .forEach(route -> inherit(route.path("Destination"), entry));
            case "service-resolver" ->
                refuseIf(entry.has("Redirect") && entry.has("Failover"), "Redirect and Failover cannot both be set");
            case "service-splitter" -> roundWeights(entry.path("Splits"));
            case "service-intentions" -> rankSources(entry);
            case "tcp-route", "http-route", "api-gateway", "ingress-gateway", "terminating-gateway", "jwt-provider" ->
                completeGateway(entry);
            default -> {}
        }
    }

    /** Their structs write empty fields out, and durations in nanoseconds. */
    private static void completeGateway(ObjectNode entry) {
        String kind = entry.path("Kind").asText();
        BiConsumer<String, String> complete = (list, fields) -> entry.findValues(list)
                .forEach(items -> items.forEach(item -> {
                    StandIn.complete((ObjectNode) item, fields);
                    if (list.matches("Services|Parents|Certificates")) {
                        inherit(item, entry);
                    }
                }));
        String filters =
                "Filters: {Headers: null, URLRewrite: null, RetryFilter: null, TimeoutFilter: null, JWT: null}, ResponseFilters: {Headers: null}";
        complete.accept("Parents", "{Kind: 'api-gateway', SectionName: ''}");
        complete.accept("Certificates", "{Kind: 'inline-certificate', SectionName: ''}");
        complete.accept("Services", kind.equals("http-route") ? "{Weight: 1, " + filters + "}" : "{}");
        complete.accept("Rules", "{Matches: null, Services: null, " + filters + "}");
        complete.accept("Matches", "{Headers: null, Method: '', Path: {Match: 'prefix', Value: '/'}, Query: null}");
        complete.accept(
                "Listeners",
                kind.equals("api-gateway")
                        ? "{Hostname: '', TLS: {Certificates: null, MaxVersion: '', MinVersion: '', CipherSuites: null}}"
                        : "{Protocol: 'tcp'}");
        entry.findParents("Method")
                .forEach(match -> ((ObjectNode) match)
                        .put("Method", match.path("Method").asText().toUpperCase(Locale.ROOT)));
        for (String field : List.of(
                "RequestTimeout",
                "IdleTimeout",
                "Interval",
                "BaseEjectionTime",
                "CacheDuration",
                "ConnectTimeout",
                "BaseInterval",
                "MaxInterval")) {
            entry.findParents(field).stream()
                    .filter(block -> block.path(field).isTextual())
                    .forEach(block -> ((ObjectNode) block)
                            .put(
                                    field,
                                    GoDuration.parse(block.path(field).asText()).toNanos()));
        }
        if (kind.equals("jwt-provider")) {
            entry.put("ClockSkewSeconds", entry.path("ClockSkewSeconds").asInt(30));
        } else if (kind.matches("api-gateway|.*-route")) {
            entry.set("Status", Props.json("{Conditions: [{Type: 'Accepted', Status: 'True'}]}"));
        }
    }

    private static void inherit(JsonNode service, JsonNode entry) {
        ((ObjectNode) service).putIfAbsent("Namespace", entry.path("Namespace"));
        ((ObjectNode) service).putIfAbsent("Partition", entry.path("Partition"));
    }

    private static void roundWeights(JsonNode splits) {
        int total = 0;
        for (JsonNode split : splits) {
            int hundredths = Math.round(split.path("Weight").floatValue() * 100);
            ((ObjectNode) split).put("Weight", hundredths / 100.0);
            total += hundredths;
        }
        refuseIf(total != 10_000, "the sum of all split weights must be 100, not " + total / 100.0);
    }

    private static void rankSources(ObjectNode entry) {
        refuseIf(entry.path("Sources").isEmpty(), "At least one source is required");
        int index = 0;
        for (JsonNode node : entry.path("Sources")) {
            ObjectNode source = (ObjectNode) node;
            String place = "Sources[" + index++ + "].";
            refuseIf(
                    !source.has("Action") && !source.has("Permissions"),
                    place + "Action must be set to 'allow' or 'deny'");
            refuseIf(
                    source.has("Action") && source.has("Permissions"),
                    place + "Action must be omitted if Permissions are specified");
            refuseIf(StandIn.isTooLong(source.path("Description")), place + "Description exceeds maximum length 512");
            source.findValues("Methods")
                    .forEach(methods -> methods.forEach(method -> refuseIf(
                            method.asText().isEmpty(),
                            place + "Permissions[0].HTTP.Methods contains an invalid method \"\"")));
            if (source.has("Peer") || source.has("SamenessGroup")) {
                source.putIfAbsent("Namespace", source.textNode("default"));
            } else {
                inherit(source, entry);
            }
            source.put("Type", source.path("Type").asText("consul"))
                    .put("Precedence", 3 * exact(entry) + exact(source) + 1);
        }
        List<JsonNode> ranked = entry.path("Sources")
                .valueStream()
                .sorted(Comparator.comparingInt(
                        source -> -source.path("Precedence").asInt()))
                .toList();
        entry.putArray("Sources").addAll(ranked);
    }

    private static int exact(JsonNode service) {
        return (int) Stream.of("Namespace", "Name")
                .filter(key -> !service.path(key).asText().equals("*"))
                .count();
    }

    private static void refuseIf(boolean wrong, String reason) {
        if (wrong) {
            throw new StandIn.Refusal(500, reason);
        }
    }
}
