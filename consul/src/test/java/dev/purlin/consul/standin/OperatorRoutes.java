package dev.purlin.consul.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay.Answer;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** Network areas, segments, and the license as Enterprise took it before 1.10. Any text is a valid license. */
public final class OperatorRoutes {
    public static final String BUILT_IN_LICENSE = "built-in";

    private final Map<String, ObjectNode> areas = new TreeMap<>();
    private String license = BUILT_IN_LICENSE;

    private OperatorRoutes() {}

    public static StandIn install(StandIn standIn) {
        var routes = new OperatorRoutes();
        return standIn.on("GET", "operator/segment", (request, none) -> Answer.json(Props.json("['', 'alpha']")))
                .on(
                        "GET",
                        "operator/area",
                        (request, none) -> Answer.json(Json.array().addAll(routes.areas.values())))
                .on("POST", "operator/area", (request, none) -> routes.createArea((ObjectNode) request.json()))
                .on(
                        "GET",
                        "operator/area/([^/]+)",
                        (request, id) -> Answer.json(Json.array()
                                .addAll(Stream.ofNullable(routes.areas.get(id.get(0)))
                                        .toList())))
                .on(
                        "PUT",
                        "operator/area/([^/]+)",
                        (request, id) -> idOf(routes.area(id.get(0))
                                .put("UseTLS", request.json().path("UseTLS").asBoolean())))
                .on("DELETE", "operator/area/([^/]+)", (request, id) -> {
                    routes.areas.values().remove(routes.area(id.get(0)));
                    return Answer.text(200, "");
                })
                .on("GET", "operator/area/([^/]+)/members", (request, id) -> members(routes.area(id.get(0))))
                .on(
                        "GET",
                        "operator/license",
                        (request, none) -> request.query("signed").isPresent()
                                ? Answer.text(200, routes.license)
                                : routes.useLicense(routes.license))
                .on(
                        "PUT",
                        "operator/license",
                        (request, none) -> routes.useLicense(request.body().strip()))
                .on("DELETE", "operator/license", (request, none) -> routes.useLicense(BUILT_IN_LICENSE));
    }

    private Answer createArea(ObjectNode area) {
        if (areas.values().stream()
                .anyMatch(other -> other.path("PeerDatacenter").equals(area.path("PeerDatacenter")))) {
            throw new StandIn.Refusal(500, StandIn.unsourced("an area already exists for this peer datacenter"));
        }
        String id = UUID.randomUUID().toString();
        areas.put(id, area.put("ID", id).put("UseTLS", area.path("UseTLS").asBoolean()));
        return idOf(area);
    }

    private ObjectNode area(String id) {
        return Optional.ofNullable(areas.get(id))
                .orElseThrow(() -> new StandIn.Refusal(500, StandIn.unsourced("unknown area " + id)));
    }

    private static Answer idOf(ObjectNode area) {
        return Answer.json(area.deepCopy().retain("ID"));
    }

    private static Answer members(ObjectNode area) {
        return Answer.json(Props.json("""
                [{ID: 'a1', Name: 'server', Addr: '192.0.2.1', Port: 8300, Datacenter: %s, Role: 'server',
                  Build: '1.21.0', Protocol: 2, Status: 'alive', RTT: 256478}]""".formatted(area.path("PeerDatacenter"))));
    }

    private Answer useLicense(String signed) {
        license = signed;
        return Answer.json(Props.json("""
                {Valid: true, Warnings: [], License: {license_id: '%s', customer_id: 'c1', installation_id: '*',
                 issue_time: '2020-05-22T20:03:35.911567355Z', start_time: '2020-05-22T00:00:00Z',
                 expiration_time: '2021-05-22T23:59:59.999+02:00', product: 'consul', features: ['Namespaces']}}""".formatted(UUID.nameUUIDFromBytes(signed.getBytes(UTF_8)))));
    }
}
