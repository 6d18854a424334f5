package dev.purlin.proxmox.network;

import static dev.purlin.proxmox.network.InterfaceSuite.BRIDGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.proxmox.Cluster;
import dev.purlin.simulator.Exchange;
import dev.purlin.simulator.Simulator;
import dev.purlin.simulator.network.Interfaces;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What sharing one staging file with others, and failing between an edit and its reload, lead to. */
class StagingTest {
    private static final String LIST = "/nodes/pve1/network";
    private static final String INPUTS = "{nodeName: 'pve1', name: 'vmbr1'}";
    private static final String CHANGED = "{nodeName: 'pve1', name: 'vmbr1', mtu: 1400}";

    @RegisterExtension
    final Cluster cluster = new Cluster(Simulator.start());

    private final Plugin plugin = cluster.plugin();
    private final Managed bridge = plugin.resource(BRIDGE);

    @Test
    void warnsAtPreviewOfWhatOthersStaged() {
        cluster.api.post(LIST, "{type: 'bridge', iface: 'vmbr9'}");
        bridge.preview(INPUTS);
        assertThat(plugin.warnings()).singleElement().asString().contains("activates those too", "+iface vmbr9");
    }

    @Test
    void eachEditIsReloadedBeforeTheNext() {
        CompletableFuture.allOf(IntStream.rangeClosed(1, 6)
                        .mapToObj(i -> CompletableFuture.runAsync(
                                () -> plugin.resource(BRIDGE, "b" + i).up("{nodeName: 'pve1', name: 'vmbr" + i + "'}"),
                                work -> new Thread(work).start()))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
        assertThat(cluster.writes().stream().map(Exchange::method).collect(Collectors.joining()))
                .isEqualTo("POSTPUT".repeat(6));
        assertThat(plugin.warnings()).isEmpty();
    }

    @Test
    void aFailedReloadIsRecordedAndRepeated() {
        failReloadOf(() -> bridge.up(INPUTS));
        assertThat(bridge.id()).isEqualTo("pve1:vmbr1");
        assertThat(running()).isEmpty();
        bridge.up(INPUTS);
        assertThat(running()).isPresent();

        failReloadOf(() -> bridge.up(CHANGED));
        bridge.refresh();
        bridge.up(CHANGED);
        assertThat(running().orElseThrow().path("mtu").asInt()).isEqualTo(1400);

        failReloadOf(bridge::destroy);
        assertThat(running()).isPresent();
        bridge.destroy();
        assertThat(running()).isEmpty();
    }

    @Test
    void stagesAgainWhatWasReverted() {
        failReloadOf(() -> bridge.up(INPUTS));
        cluster.api.delete(LIST);
        bridge.up(INPUTS);
        assertThat(running()).isPresent();
    }

    @Test
    void recordsACreateWhoseOutcomeStaysUnknown() {
        cluster.faults().on("POST", LIST).afterHandler().drop();
        cluster.faults().on("GET", LIST + "/vmbr1").skip(1).reply(403, "Permission check failed");
        assertThatThrownBy(() -> bridge.up(INPUTS)).isInstanceOf(Plugin.Failure.class);
        assertThat(bridge.exists()).isTrue();
    }

    @Test
    void aRefusedCreateLeavesNothing() {
        assertThatThrownBy(() -> bridge.up("{nodeName: 'pve1', name: 'vmbr1', ports: ['eno1']}"))
                .hasMessageContaining("eno1 is already used");
        assertThat(bridge.exists()).isFalse();
    }

    @Test
    void aNewTimeoutReloadsNothing() {
        bridge.up(INPUTS);
        bridge.up("{nodeName: 'pve1', name: 'vmbr1', timeoutReload: 20}");
        assertThat(cluster.writes()).hasSize(2);
    }

    @Test
    void doesNotTurnDhcpOff() {
        bridge.up(INPUTS);
        cluster.simulator()
                .edit(
                        Interfaces.class,
                        files -> files.running("pve1", "vmbr1").orElseThrow().put("method", "dhcp"));
        assertThatThrownBy(() -> bridge.up(CHANGED)).hasMessageContaining("by the method dhcp");
        assertThat(cluster.writes()).hasSize(2);
    }

    private void failReloadOf(Runnable action) {
        cluster.faults().failTask("srvreload", "ifreload failed");
        assertThatThrownBy(action::run).hasMessageContaining("ifreload failed");
    }

    private Optional<ObjectNode> running() {
        return cluster.simulator().inspect(Interfaces.class, files -> files.running("pve1", "vmbr1"));
    }
}
