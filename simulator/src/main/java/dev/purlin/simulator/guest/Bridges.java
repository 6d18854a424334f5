package dev.purlin.simulator.guest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.network.Interfaces;
import dev.purlin.simulator.sdn.Networks;
import java.util.Optional;

/** What a guest's network devices can be plugged into: a node's running interfaces, and the applied VNets. */
public final class Bridges {
    private static final int DEFAULT_MTU = 1500;

    private final Interfaces interfaces;
    private final Networks vnets;

    Bridges(Cluster cluster) {
        interfaces = cluster.part(Interfaces.class);
        vnets = cluster.part(Networks.class);
    }

    public boolean has(String node, String bridge) {
        return find(node, bridge).isPresent();
    }

    /** Fails if the node has no such bridge. */
    public int mtu(String node, String bridge) {
        return ApiError.found(find(node, bridge).orElse(null), "bridge '" + bridge + "' does not exist")
                .path("mtu")
                .asInt(DEFAULT_MTU);
    }

    /** Fails unless the caller may use the device's bridge, or its VLAN there if it names one. */
    public void checkAccess(Call call, JsonNode device) {
        if (device.has("bridge")) {
            String bridge = device.get("bridge").asText();
            String vlan = device.has("tag") ? "/" + device.get("tag").asText() : "";
            call.need("/sdn/zones/" + vnets.zoneName(bridge).orElse("localnetwork") + "/" + bridge + vlan, "SDN.Use");
        }
    }

    private Optional<ObjectNode> find(String node, String bridge) {
        return interfaces.running(node, bridge).or(() -> vnets.runningZone(node, bridge));
    }
}
