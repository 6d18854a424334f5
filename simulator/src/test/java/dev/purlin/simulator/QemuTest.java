package dev.purlin.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.simulator.guest.GuestControls;
import dev.purlin.simulator.storage.Storages;
import dev.purlin.simulator.storage.Volume;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class QemuTest extends GuestSuite {
    QemuTest() {
        super("qemu");
    }

    @Test
    void rewritesWhatItIsGiven() {
        call(
                "POST",
                "",
                "vmid 100",
                "scsi0 local-lvm:8,ssd=on,cache=none",
                "ide2 local-lvm:cloudinit",
                "net0 virtio,bridge=vmbr0",
                "tags Web,db;web",
                "description text \n",
                "cipassword hunter2",
                "efidisk0 local-lvm:1,efitype=4m");

        assertThat(option(100, "scsi0")).isEqualTo("local-lvm:vm-100-disk-1,cache=none,size=8G,ssd=1");
        assertThat(option(100, "efidisk0")).isEqualTo("local-lvm:vm-100-disk-0,efitype=4m,size=528K");
        assertThat(option(100, "ide2")).isEqualTo("local-lvm:vm-100-cloudinit,media=cdrom");
        assertThat(option(100, "net0")).matches("virtio=BC:24:11(:\\p{XDigit}{2}){3},bridge=vmbr0");
        assertThat(option(100, "boot")).isEqualTo("order=scsi0;ide2;net0");
        assertThat(option(100, "tags")).isEqualTo("db;web");
        assertThat(option(100, "description")).isEqualTo("text");
        assertThat(option(100, "cipassword")).isEqualTo("**********");
        assertThatThrownBy(() -> call("PUT", "/100/config", "sshkeys ssh-ed25519 AAAAC3Nz a@b"))
                .hasMessageContaining("urlencoded");
        assertThatThrownBy(() -> call("PUT", "/100/config", "sata0 local-lvm:1,iothread=1"))
                .hasMessageContaining("iothread");
    }

    @Test
    void aDeletedDiskIsKeptAsUnusedUntilThatIsDeletedToo() {
        call("POST", "", "vmid 100", "scsi0 local-lvm:1", "net0 virtio");
        call("PUT", "/100/config", "delete scsi0");
        assertThat(option(100, "unused0")).isEqualTo("local-lvm:vm-100-disk-0");
        assertThat(option(100, "boot")).isEqualTo("order=net0");

        call("PUT", "/100/config", "delete unused0");
        assertThat(disks()).isEmpty();
    }

    @Test
    void destroyingSparesTheVolumesOfOtherGuests() {
        call("POST", "", "vmid 100", "scsi0 local-lvm:1");
        call("POST", "", "vmid 101", "scsi0 local-lvm:1", "scsi1 local-lvm:vm-100-disk-0", "protection 1");
        assertThatThrownBy(() -> call("DELETE", "/101")).hasMessageContaining("protection mode enabled");

        call("PUT", "/101/config", "delete protection");
        call("DELETE", "/101", "destroy-unreferenced-disks 1");
        assertThat(disks()).containsExactly("local-lvm:vm-100-disk-0");
    }

    @Test
    void aRunningMachineKeepsColdChangesPending() {
        call("POST", "", "vmid 100", "cores 1", "sata0 local-lvm:1");
        call("POST", "/100/status/start");
        String stale = option(100, "digest");
        call("POST", "/100/config", "cores 2", "name web", "scsi1 local-lvm:1", "delete sata0", "force 1");

        assertThat(List.of(option(100, "cores"), current(100, "cores"), current(100, "name")))
                .containsExactly("2", "1", "web");
        assertThat(disks()).hasSize(2);
        assertThatThrownBy(() -> call("PUT", "/100/config", "name db", "digest " + stale))
                .hasMessageContaining("checksum mismatch");

        call("POST", "/100/status/reboot");
        assertThat(current(100, "cores")).isEqualTo("2");
        assertThat(disks()).containsExactly("local-lvm:vm-100-disk-1");
    }

    @Test
    void aLinkedCloneHoldsOnToItsTemplate() {
        addZfs();
        call("POST", "", "vmid 900", "scsi0 tank:2", "net0 virtio");
        call("POST", "/900/template");
        call("POST", "/900/clone", "newid 100");

        assertThat(option(100, "scsi0")).isEqualTo("tank:base-900-disk-0/vm-100-disk-0,size=2G");
        assertThat(option(100, "net0")).isNotEqualTo(option(900, "net0"));
        assertThatThrownBy(() -> call("DELETE", "/900")).hasMessageContaining("still in use");
        assertThatThrownBy(() -> call("POST", "/900/clone", "newid 101", "target pve2"))
                .hasMessageContaining("uses local storage");
    }

    @Test
    void aCloneThatFailsLeavesNothingBehind() {
        call("POST", "", "vmid 900", "scsi0 local-lvm:2");
        pve.faults().lockTimeouts("pve-storage", 1);

        assertThatThrownBy(() -> call("POST", "/900/clone", "newid 100"))
                .hasMessageContaining("clone failed: can't lock file");
        assertThat(call("GET", "")).hasSize(1);
    }

    @Test
    void disksGrowMoveAndFollowAMigration() {
        addZfs();
        call("POST", "", "vmid 100", "scsi0 local-lvm:2");
        assertThatThrownBy(() -> call("PUT", "/100/resize", "disk scsi0", "size 1G"))
                .hasMessageContaining("shrinking");
        call("PUT", "/100/resize", "disk scsi0", "size +512M");
        call("POST", "/100/move_disk", "disk scsi0", "storage tank", "delete 1");
        assertThat(option(100, "scsi0")).isEqualTo("tank:vm-100-disk-0,size=2560M");

        call("POST", "/100/migrate", "target pve2");
        assertThatThrownBy(() -> option(100, "scsi0")).hasMessageContaining("does not exist");
        List<Volume> volumes = pve.inspect(Storages.class, Storages::volumes);
        assertThat(volumes).extracting(Volume::node).containsExactly("pve2");
    }

    @Test
    void theAgentAnswersAfterItsDelay() {
        pve.edit(GuestControls.class, controls -> controls.delayAgent(1));
        call("POST", "", "vmid 100", "agent 1", "net0 virtio", "ipconfig0 ip=192.0.2.5/24");
        call("POST", "/100/status/start");

        assertThatThrownBy(() -> call("POST", "/100/agent/ping")).hasMessageContaining("agent is not running");
        assertThat(call("GET", "/100/agent/network-get-interfaces").findValuesAsText("ip-address"))
                .contains("127.0.0.1", "192.0.2.5");
    }

    @Test
    void aLongSerialIsStoredAndStopsTheStart() {
        assertThatThrownBy(() -> call("POST", "", "vmid 100", "scsi0 local-lvm:1,serial=" + "a".repeat(61)))
                .hasMessageContaining("60 characters");
        call("POST", "", "vmid 100", "scsi0 local-lvm:1,serial=" + "a".repeat(37));
        assertThatThrownBy(() -> call("POST", "/100/status/start")).hasMessageContaining("QEMU exited");
    }

    @Test
    void aVnetIsABridgeOnceItIsApplied() {
        pve.call("POST", "/cluster/sdn/zones", Map.of("zone", "lab", "type", "simple"));
        pve.call("POST", "/cluster/sdn/vnets", Map.of("vnet", "inner", "zone", "lab"));
        call("POST", "", "vmid 100", "net0 virtio,bridge=inner");
        assertThatThrownBy(() -> call("POST", "/100/status/start"))
                .hasMessageContaining("bridge 'inner' does not exist");
        pve.call("PUT", "/cluster/sdn", Map.of());
        call("POST", "/100/status/start");
        assertThat(place(100)).isEqualTo("pve1 running");
    }

    @Test
    void startingAMachineThatIsGoneFailsOnlyInItsTask() {
        assertThatThrownBy(() -> call("POST", "/100/status/start")).hasMessageContaining("does not exist");
        assertThat(log()).startsWith("TASK ERROR: Configuration file");
    }

    @Test
    void theClusterListCanLag() {
        pve.edit(GuestControls.class, controls -> controls.lagClusterList(1));
        call("POST", "", "vmid 100");

        assertThat(pve.get("/cluster/resources").findValues("vmid")).isEmpty();
        assertThat(pve.get("/cluster/resources").findValues("vmid")).hasSize(1);
    }
}
