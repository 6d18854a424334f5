package dev.purlin.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.simulator.content.Contents;
import dev.purlin.simulator.ha.HaManager;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HaManagerTest extends GuestSuite {
    HaManagerTest() {
        super("qemu");
    }

    @BeforeEach
    void addResource() {
        call("POST", "", "vmid 100", "scsi0 local-lvm:1", "ha-managed 1", "start 1");
        settle();
    }

    @Test
    void aMigrationFollowsAfterItsRequestHasSucceeded() {
        pve.edit(HaManager.class, HaManager::hold);
        assertThat(call("POST", "/100/migrate", "target pve2", "online 1").asText())
                .contains(":hamigrate:");
        assertThat(place(100)).isEqualTo("pve1 running");

        pve.edit(HaManager.class, HaManager::release);
        settle();

        assertThat(place(100)).isEqualTo("pve2 running");
    }

    @Test
    void aMigrationThatFailsShowsOnlyInItsOwnTask() {
        pve.edit(Contents.class, files -> files.put("pve1", "local:iso/a.iso", 1));
        call("POST", "", "vmid 101", "ide2 local:iso/a.iso,media=cdrom", "ha-managed 1");
        call("POST", "/101/migrate", "target pve2");
        settle();

        assertThat(place(101)).isEqualTo("pve1 stopped");
        assertThat(log()).contains("local cdrom image");
    }

    @Test
    void aStopChangesTheRequestedState() {
        call("POST", "/100/status/shutdown");
        settle();

        assertThat(place(100)).isEqualTo("pve1 stopped");
        assertThat(pve.get("/cluster/ha/resources/vm:100").path("state").asText())
                .isEqualTo("stopped");
    }

    @Test
    void aRuleBringsAGuestBack() {
        pve.call(
                "POST",
                "/cluster/ha/rules",
                Map.of("rule", "home", "type", "node-affinity", "resources", "vm:100", "nodes", "pve3"));
        call("POST", "/100/migrate", "target pve2", "online 1");
        settle();

        assertThat(place(100)).isEqualTo("pve3 running");
    }

    @Test
    void aGuestThatCannotStartIsInErrorUntilItIsDisabled() {
        call("POST", "", "vmid 101", "net0 virtio,bridge=none", "ha-managed 1", "start 1");
        settle();

        assertThat(call("GET", "/101/status/current").at("/ha/state").asText()).isEqualTo("error");
        assertThatThrownBy(() -> call("POST", "/101/status/start")).hasMessageContaining("ha-manager set");
        pve.call("PUT", "/cluster/ha/resources/101", Map.of("state", "disabled"));
        settle();
        assertThat(call("GET", "/101/status/current").at("/ha/state").asText()).isEqualTo("stopped");
    }

    private void settle() {
        pve.edit(HaManager.class, manager -> {
            manager.wake();
            manager.awaitIdle();
        });
    }
}
