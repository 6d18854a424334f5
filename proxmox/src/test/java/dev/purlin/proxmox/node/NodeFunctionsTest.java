package dev.purlin.proxmox.node;

import static dev.purlin.kit.value.Value.Special.NULL;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.Cluster;
import dev.purlin.testkit.Props;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class NodeFunctionsTest {
    @RegisterExtension
    final Cluster cluster = Cluster.start();

    @Test
    void nodesAreListedAlsoWhenOneIsDown() {
        cluster.faults().nodeDown("pve3");
        Value nodes = cluster.plugin().invoke("proxmoxve:Cluster/getNodes:getNodes", "{}");

        assertThat(nodes.get("names")).isEqualTo(Props.of("['pve1', 'pve2', 'pve3']"));
        assertThat(nodes.get("onlines")).isEqualTo(Props.of("[true, true, false]"));
        assertThat(nodes.with("id", NULL).children())
                .hasSize(9)
                .allMatch(list -> list.items().size() == 3);
        assertThat(nodes.get("memoryAvailables").get(0).text())
                .isEqualTo(cluster.api
                        .get("/nodes/pve1/status")
                        .at("/memory/total")
                        .asText());
    }

    @Test
    void aNodeGivesItsFigures() {
        JsonNode status = cluster.api.get("/nodes/" + cluster.node() + "/status");
        Value node = cluster.plugin()
                .invoke("proxmoxve:index/getNodeLegacy:getNodeLegacy", "{nodeName: '%s'}".formatted(cluster.node()));

        Map.of(
                        "cpuCores",
                        "/cpuinfo/cores",
                        "cpuCount",
                        "/cpuinfo/cpus",
                        "cpuSockets",
                        "/cpuinfo/sockets",
                        "cpuModel",
                        "/cpuinfo/model",
                        "memoryTotal",
                        "/memory/total")
                .forEach((property, place) -> assertThat(node.get(property).text())
                        .isNotEmpty()
                        .isEqualTo(status.at(place).asText()));
        assertThat(node.get("id").text()).isEqualTo(cluster.node());
    }

    @Test
    void theVersionHasWhatEveryGenerationOfSdksReads() {
        JsonNode version = cluster.api.get("/version");
        assertThat(cluster.plugin().invoke("proxmoxve:index/getVersion:getVersion", "{}"))
                .isEqualTo(Props.of("{id: 'version', release: %s, version: %s, repositoryId: %s, keyboardLayout: ''}"
                        .formatted(version.path("release"), version.path("version"), version.path("repoid"))));
    }
}
