package dev.purlin.proxmox.node;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Ref;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import java.util.Optional;

final class NodeConfigs extends NodeOptions<NodeConfig> {
    NodeConfigs(Proxmox proxmox) {
        super(proxmox, "config", "", "its notes");
    }

    @Override
    NodeConfig decode(String node, JsonNode reply) {
        return new NodeConfig(node, Loose.text(reply.path("description")).map(String::stripTrailing));
    }

    @Override
    Params encode(NodeConfig wanted, JsonNode reply) {
        return Params.none()
                .unset("description")
                .set("description", wanted.description().filter(text -> !text.isBlank()))
                .guardedBy(reply);
    }

    @Override
    public void delete(Ref<NodeConfig> ref) {
        write(node(ref), live -> new NodeConfig(live.nodeName(), Optional.empty()));
    }

    @Override
    String place() {
        return "nodes/{nodeName}/config";
    }
}
