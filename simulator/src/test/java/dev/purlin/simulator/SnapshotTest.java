package dev.purlin.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.simulator.content.Contents;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the recordings cannot show: running machines, other storages and containers. */
class SnapshotTest extends GuestSuite {
    SnapshotTest() {
        super("qemu");
    }

    @Test
    void aRollbackStopsTheMachineUnlessItsMemoryWasSaved() {
        call("POST", "", "vmid 100", "scsi0 local-lvm:1");
        call("POST", "/100/status/start");
        call("POST", "/100/snapshot", "snapname cold");
        call("POST", "/100/snapshot", "snapname warm", "vmstate 1");
        call("PUT", "/100/config", "cores 2");

        call("POST", "/100/snapshot/cold/rollback");
        assertThat(place(100)).isEqualTo("pve1 stopped");
        assertThat(option(100, "cores")).isEmpty();
        call("POST", "/100/snapshot/warm/rollback");
        assertThat(place(100)).isEqualTo("pve1 running");

        assertThat(disks()).contains("local-lvm:vm-100-state-warm");
        call("DELETE", "/100/snapshot/warm");
        assertThat(disks()).containsExactly("local-lvm:vm-100-disk-0");
    }

    @Test
    void zfsGoesBackOnlyToTheNewestSnapshot() {
        addZfs();
        call("POST", "", "vmid 100", "scsi0 tank:1");
        call("POST", "/100/snapshot", "snapname one");
        call("POST", "/100/snapshot", "snapname two");
        assertThatThrownBy(() -> call("POST", "/100/snapshot/one/rollback"))
                .hasMessageContaining("not most recent snapshot");
    }

    @Test
    void snapshotsOnThinLvmKeepAMachineOnItsNode() {
        call("POST", "", "vmid 100", "scsi0 local-lvm:1");
        call("POST", "/100/snapshot", "snapname one");
        assertThatThrownBy(() -> call("POST", "/100/migrate", "target pve2")).hasMessageContaining("migration aborted");
        assertThat(log()).contains("non-migratable snapshot exists");
    }

    @Test
    void aContainerGetsBackTheMountPointThatItsSnapshotHolds() {
        pve.edit(Contents.class, files -> files.put("pve1", "local:vztmpl/a.tar.gz", 1));
        String ct = "/nodes/pve1/lxc/200";
        pve.call(
                "POST",
                "/nodes/pve1/lxc",
                Map.of(
                        "vmid",
                        "200",
                        "ostemplate",
                        "local:vztmpl/a.tar.gz",
                        "rootfs",
                        "local-lvm:1",
                        "mp0",
                        "local-lvm:1,mp=/a"));
        pve.call("POST", ct + "/snapshot", Map.of("snapname", "one"));
        assertThatThrownBy(() -> pve.call("POST", ct + "/template", Map.of()))
                .hasMessageContaining("CT contains snapshots");

        pve.call("PUT", ct + "/config", Map.of("delete", "mp0"));
        pve.call("PUT", ct + "/config", Map.of("delete", "unused0"));
        pve.call("POST", ct + "/snapshot/one/rollback", Map.of());

        assertThat(pve.get(ct + "/config").path("mp0").asText()).startsWith("local-lvm:vm-200-disk-1,");
        assertThat(disks()).hasSize(2);
    }
}
