package dev.purlin.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.simulator.storage.Storages;
import dev.purlin.simulator.storage.Volume;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LxcTest extends GuestSuite {
    private static final String TEMPLATE = "ostemplate local:vztmpl/alpine.tar.zst";

    LxcTest() {
        super("lxc");
    }

    @BeforeEach
    void addStorage() {
        addZfs();
        pve.edit(
                Storages.class,
                storages -> storages.put(new Volume("pve1", "local", "vztmpl/alpine.tar.zst", "vztmpl", "tzst", 1, 0)));
    }

    @Test
    void fillsInWhatItIsNotGiven() {
        call("POST", "", "vmid 100", TEMPLATE, "storage tank", "net0 name=eth0,ip=dhcp", "description text");

        assertThat(option(100, "rootfs")).isEqualTo("tank:subvol-100-disk-0,size=4G");
        assertThat(option(100, "net0")).matches("name=eth0,hwaddr=BC:24:11:.{8},ip=dhcp,type=veth");
        assertThat(Stream.of("hostname", "ostype", "swap", "description").map(key -> option(100, key)))
                .containsExactly("CT100", "alpine", "512", "text\n");
    }

    @Test
    void aMountPointIsAddedAtOnceButLeavesOnlyAtAStop() {
        call("POST", "", "vmid 100", TEMPLATE, "rootfs tank:1", "mp0 tank:2,mp=/a");
        call("POST", "/100/status/start");
        call("PUT", "/100/config", "mp1 local-lvm:1,mp=/b", "delete mp0");
        assertThat(current(100, "mp1")).isEqualTo("local-lvm:vm-100-disk-0,mp=/b,size=1G");
        assertThat(current(100, "mp0")).isNotEmpty();

        call("POST", "/100/status/shutdown");
        assertThat(option(100, "unused0")).isEqualTo("tank:subvol-100-disk-1");
    }

    @Test
    void aFailedUpdateChangesNothing() {
        call("POST", "", "vmid 100", TEMPLATE, "rootfs tank:1");

        assertThatThrownBy(() -> call("PUT", "/100/config", "hostname web", "mp0 tank:9999,mp=/a"))
                .hasMessageContaining("not enough free space");
        assertThat(option(100, "hostname")).isEqualTo("CT100");
    }

    @Test
    void aRunningContainerRefusesAMissingBridgeBeforeItWrites() {
        call("POST", "", "vmid 100", TEMPLATE, "rootfs tank:1", "net0 name=eth0,bridge=vmbr0");
        call("POST", "/100/status/start");
        assertThatThrownBy(() -> call("PUT", "/100/config", "net0 name=eth0,bridge=none"))
                .hasMessageContaining("unable to hotplug");
        assertThat(option(100, "net0")).contains("vmbr0");
    }

    @Test
    void aNewVolumeHasWholeMebibytes() {
        call("POST", "", "vmid 100", TEMPLATE, "rootfs tank:0.1");
        assertThat(option(100, "rootfs")).endsWith("size=102M");
    }

    @Test
    void aCloneGetsVolumesOfItsOwn() {
        call("POST", "", "vmid 100", TEMPLATE, "rootfs tank:1");
        call("PUT", "/100/resize", "disk rootfs", "size 3G");
        call("POST", "/100/clone", "newid 101", "storage local-lvm");

        assertThat(option(101, "rootfs")).isEqualTo("local-lvm:vm-101-disk-0,size=3G");
        assertThat(option(100, "lock")).isEmpty();
    }
}
