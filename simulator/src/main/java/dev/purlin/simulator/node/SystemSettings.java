package dev.purlin.simulator.node;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Each node's resolver and time zone. */
final class SystemSettings {
    private static final String NODE = "/nodes/{node}";

    private final Map<String, ObjectNode> resolvers = new HashMap<>();
    private final Map<String, String> zones = new HashMap<>();

    void register(Routes routes) {
        routes.get(NODE + "/dns")
                .needs(NODE, "Sys.Audit")
                .returns(call ->
                        resolvers.getOrDefault(call.node(), Json.object("search", "example.com", "dns1", "192.0.2.1")));
        routes.put(NODE + "/dns")
                .needs(NODE, "Sys.Modify")
                .takes("search! dns1:ip dns2:ip dns3:ip")
                .does(this::setResolver);
        routes.get(NODE + "/time").needs(NODE, "Sys.Audit").returns(this::time);
        routes.put(NODE + "/time").needs(NODE, "Sys.Modify").takes("timezone!").does(this::setZone);
    }

    /** The file is written anew, so servers that were left out go, and the others close ranks. */
    private void setResolver(Call call) {
        ObjectNode resolver = Json.object();
        Stream.of("dns1", "dns2", "dns3")
                .flatMap(key -> call.find(key).stream())
                .filter(server -> !server.equals("0.0.0.0"))
                .distinct()
                .forEachOrdered(server -> resolver.put("dns" + (resolver.size() + 1), server));
        if (!call.text("search").isBlank()) {
            // Only the first domain of the line is read back.
            resolver.put("search", call.text("search").strip().replaceFirst("(?s)\\s.*", ""));
        }
        resolvers.put(call.node(), resolver);
    }

    private ObjectNode time(Call call) {
        String zone = zones.getOrDefault(call.node(), "UTC");
        long now = call.cluster().now();
        int offset =
                ZoneId.of(zone).getRules().getOffset(Instant.ofEpochSecond(now)).getTotalSeconds();
        return Json.object("timezone", zone, "time", now, "localtime", now + offset);
    }

    private void setZone(Call call) {
        if (!ZoneId.getAvailableZoneIds().contains(call.text("timezone"))) {
            throw ApiError.parameter("timezone", "No such timezone");
        }
        zones.put(call.node(), call.text("timezone"));
    }
}
