package dev.purlin.proxmox.storage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Proxmox;
import java.util.List;
import java.util.Optional;

@Doc("Reports the health of the cluster's own Ceph.")
record GetCephStatus(
        @Doc("The node to ask; by default the one that `endpoint` names.")
        Optional<String> nodeName) {
    record Result(
            @Doc("The same as `fsid`.") String id,
            @Doc("The Ceph cluster's ID.") String fsid,

            @Doc("`HEALTH_OK`, `HEALTH_WARN` or `HEALTH_ERR`.")
            String healthStatus,

            @Doc("The monitors that have quorum.") List<String> quorumNames) {}

    static Result find(Proxmox proxmox, GetCephStatus query) {
        JsonNode status = query.nodeName
                .filter(node -> !node.isEmpty())
                .map(node -> proxmox.at("nodes/{}/ceph/status", node))
                .orElseGet(() -> proxmox.at("cluster/ceph/status"))
                .get();
        String fsid = status.path("fsid").asText();
        return new Result(
                fsid, fsid, status.path("health").path("status").asText(), Loose.list(status.path("quorum_names")));
    }
}
