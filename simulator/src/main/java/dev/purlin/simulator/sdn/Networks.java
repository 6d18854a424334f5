package dev.purlin.simulator.sdn;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import java.util.Optional;
import java.util.stream.Stream;

/** The VNets as guests see them. */
public final class Networks {
    private final Sdn sdn;

    Networks(Cluster cluster) {
        sdn = cluster.part(Sdn.class);
    }

    /** The zone that a VNet is configured in, applied or not. */
    public Optional<String> zoneName(String vnet) {
        return Optional.ofNullable(sdn.vnets.edited.all().get(vnet))
                .map(section -> section.path("zone").asText());
    }

    /** The zone of a VNet that is applied on the node. */
    public Optional<ObjectNode> runningZone(String node, String vnet) {
        return sdn.vnets
                .applied(vnet)
                .flatMap(section -> sdn.zones.applied(section.path("zone").asText()))
                .filter(zone ->
                        !zone.has("nodes") || Json.list(zone.get("nodes")).contains(node));
    }

    /** The VNets that are applied on the node and that the caller may see, as its list of interfaces shows them. */
    public Stream<ObjectNode> interfaces(Call call) {
        return sdn.vnets.edited.all().keySet().stream()
                .filter(vnet -> runningZone(call.node(), vnet).isPresent()
                        && call.can("/sdn/zones/" + zoneName(vnet).orElse("") + "/" + vnet, "SDN.Audit", "SDN.Use"))
                .map(vnet -> Json.object("iface", vnet, "type", "vnet", "active", 1));
    }
}
