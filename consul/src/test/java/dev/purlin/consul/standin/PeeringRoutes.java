package dev.purlin.consul.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay.Answer;
import dev.purlin.testkit.Relay.Asked;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** Cluster peerings. Nothing is dialed, and a deleted peering shows as {@code DELETING} for one more read. */
public final class PeeringRoutes {
    private final Map<String, ObjectNode> peerings = new TreeMap<>();

    private PeeringRoutes() {}

    public static StandIn install(StandIn standIn) {
        var routes = new PeeringRoutes();
        return standIn.on("POST", "peering/token", (request, none) -> routes.generate(request))
                .on("POST", "peering/establish", (request, none) -> routes.establish(request))
                .on("GET", "peering/(.+)", (request, name) -> routes.read(partition(request) + "/" + name.get(0)))
                .on("DELETE", "peering/(.+)", (request, name) -> routes.delete(partition(request) + "/" + name.get(0)))
                .on(
                        "GET",
                        "peerings",
                        (request, none) -> Answer.json(Json.array()
                                .addAll(routes.peerings.values().stream()
                                        .filter(peering -> peering.path("Partition")
                                                .asText()
                                                .equals(partition(request)))
                                        .toList())));
    }

    /** A token as another cluster would have generated it. */
    public static String token(String peerId, JsonNode addresses) {
        return token(peerId, addresses, Json.array());
    }

    private static String token(String peerId, JsonNode addresses, JsonNode external) {
        ObjectNode token = (ObjectNode) Props.json("{CA: ['pem'], ServerName: 'server.dc1.peering.consul'}");
        token.put("PeerID", peerId).put("EstablishmentSecret", UUID.randomUUID().toString());
        token.set("ServerAddresses", addresses.isEmpty() ? Props.json("['127.0.0.1:8503']") : addresses);
        token.set("ManualServerAddresses", external.isEmpty() ? null : external);
        return Base64.getEncoder().encodeToString(Json.bytes(token));
    }

    private Answer generate(Asked request) {
        ObjectNode body = (ObjectNode) request.json();
        String id = open(request, body, "PENDING").path("ID").asText();
        return Answer.json(
                Json.object().put("PeeringToken", token(id, Json.array(), body.path("ServerExternalAddresses"))));
    }

    private Answer establish(Asked request) {
        ObjectNode body = (ObjectNode) request.json();
        JsonNode token;
        try {
            token = Json.parse(
                    Base64.getDecoder().decode(body.path("PeeringToken").asText()));
        } catch (IllegalArgumentException e) {
            throw new StandIn.Refusal(500, StandIn.unsourced("the token cannot be decoded"));
        }
        open(request, body, "ESTABLISHING")
                .setAll(Map.of(
                        "PeerID", token.path("PeerID"),
                        "PeerCAPems", token.path("CA"),
                        "PeerServerName", token.path("ServerName"),
                        "PeerServerAddresses", token.path("ServerAddresses")));
        return Answer.json(Json.object());
    }

    private ObjectNode open(Asked request, ObjectNode body, String state) {
        String name = body.path("PeerName").asText();
        if (name.isEmpty()) {
            throw new StandIn.Refusal(
                    400,
                    "PeerName is required in the payload when "
                            + (state.equals("PENDING")
                                    ? "generating a new peering token."
                                    : "establishing a peering."));
        }
        if (body.path("Meta").valueStream().anyMatch(StandIn::isTooLong)) {
            throw new StandIn.Refusal(
                    500,
                    "rpc error: code = Unknown desc = meta tags failed validation: "
                            + StandIn.unsourced("a value is too long"));
        }
        String partition = body.path("Partition").asText(partition(request));
        ObjectNode peering = peerings.computeIfAbsent(
                partition + "/" + name,
                key -> body.deepCopy()
                        .retain("Meta")
                        .put("ID", UUID.randomUUID().toString())
                        .put("Name", name)
                        .put("Partition", partition)
                        .put("State", state));
        if (peering.has("DeletedAt")) {
            throw new StandIn.Refusal(500, "cannot write to peering that is marked for deletion");
        }
        return peering;
    }

    private Answer read(String key) {
        ObjectNode peering = peerings.get(key);
        if (peering == null) {
            throw new StandIn.Refusal(404, "Peering not found for \"" + key.substring(key.indexOf('/') + 1) + "\"");
        }
        if (peering.has("DeletedAt")) {
            peerings.remove(key);
        }
        return Answer.json(peering);
    }

    private Answer delete(String key) {
        peerings.computeIfPresent(
                key, (same, peering) -> peering.put("State", "DELETING").put("DeletedAt", "2024-05-01T12:00:00.5Z"));
        return Answer.text(200, "");
    }

    private static String partition(Asked request) {
        return request.query("partition").orElse("default");
    }
}
