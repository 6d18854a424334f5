package dev.purlin.proxmox.vm;

import static dev.purlin.proxmox.vm.Lab.converge;
import static dev.purlin.proxmox.vm.Lab.settled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.kit.Operation;
import dev.purlin.kit.value.Value;
import dev.purlin.simulator.guest.GuestControls;
import dev.purlin.simulator.guest.Nic;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Power, reboots, the guest agent and nodes. */
class RunningTest extends LabTest {
    private static final String MAC = "bc:24:11:00:00:01";
    private static final String AGENT = ".*/agent/.*";

    @Test
    void followsStarted() {
        Managed vm = lab.create("");

        converge(vm, vm("started: false"));
        assertThat(lab.runs(vm)).isFalse();
        converge(vm, vm("started: true"));
        assertThat(lab.runs(vm)).isTrue();
    }

    @Test
    void rebootsOnlyForWhatCannotBePluggedIn() {
        Managed vm = lab.create("networkDevices: [{}]");
        String plugged = "networkDevices: [{vlanId: 4}, {}], disks: [{interface: 'scsi1'}], tags: ['a'], ";
        assertThat(lab.warnings(vm, vm(plugged))).isEmpty();
        assertThat(lab.stepsDuring(() -> converge(vm, vm(plugged)))).containsExactly("config");
        // A real one has no system, and so ignores it too.
        if (!cluster.isHost()) {
            lab.control(GuestControls::ignoreShutdown);
        }

        String bigger = vm(plugged + "memory: {dedicated: 1024}, timeoutReboot: 1");
        assertThat(lab.warnings(vm, bigger))
                .containsExactly("VM " + vm.id() + " will be rebooted to change memory.dedicated");
        assertThat(lab.stepsDuring(() -> converge(vm, bigger))).containsExactly("config", "shutdown", "start");

        assertThat(lab.pending(vm)).isEmpty();
    }

    @Test
    void aGuestWithAnAgentIsRebootedAndShutDownByIt() {
        cluster.notOnHost("it needs a guest that runs an agent");
        String properties = "agent: {enabled: true}, networkDevices: [{}], reboot: true, ";
        Managed vm = cluster.plugin().resource(Lab.VM);

        assertThat(lab.stepsDuring(() -> vm.up(vm(properties)))).containsExactly("qemu", "start", "reboot");
        assertThat(lab.stepsDuring(() -> vm.up(vm(properties + "cpu: {cores: 2}"))))
                .containsExactly("config", "reboot");
        assertThat(lab.stepsDuring(vm::destroy)).containsExactly("shutdown", "100");
    }

    @Test
    void aChangeStaysPendingAndInSightUntilRebootsAreAllowed() {
        Plugin plugin = cluster.plugin();
        Managed vm = plugin.create(Lab.VM, vm("rebootAfterUpdate: false"));

        converge(vm, vm("rebootAfterUpdate: false, cpu: {cores: 2}"));
        assertThat(plugin.warnings())
                .contains("the change to cpu.cores takes effect when VM " + vm.id() + " is next rebooted");
        assertThat(vm.output("pendingChanges").items()).map(Value::text).containsExactly("cores");

        assertThat(lab.warnings(vm, vm("cpu: {cores: 2}")))
                .containsExactly("VM " + vm.id() + " will be rebooted to change cores");
        converge(vm, vm("cpu: {cores: 2}"));
        assertThat(lab.pending(vm)).isEmpty();
        assertThat(vm.output("pendingChanges").items()).isEmpty();
    }

    @Test
    void thePendingChangesOfOthersCauseNoReboot() {
        Managed vm = lab.create("");
        lab.edit(vm, "{kvm: 0}");

        converge(vm, vm("description: 'new'"));

        assertThat(lab.pending(vm)).containsExactly("kvm");
    }

    @Test
    void aRebootThatFailedIsMadeUpFor() {
        cluster.notOnHost("needs the simulator");
        Managed vm = lab.create("");
        cluster.faults().failTask("qmshutdown", "VM quit/powerdown failed");
        assertThatThrownBy(() -> vm.up(vm("cpu: {cores: 2}"))).hasMessageContaining("powerdown failed");

        converge(vm, vm("cpu: {cores: 2}"));

        assertThat(lab.pending(vm)).isEmpty();
    }

    @Test
    void aDeviceThatTheGuestWillNotGiveUpGoesWithAReboot() {
        cluster.notOnHost("needs the simulator");
        Managed vm = lab.create("hotplug: '0', disks: [{interface: 'scsi1'}]");
        cluster.faults().on("PUT", ".*/config").afterHandler().reply(400, "scsi1: hotplug problem - still in use");

        converge(vm, vm("hotplug: '0'"));

        assertThat(lab.pending(vm)).isEmpty();
        assertThat(lab.option(vm, "scsi1")).isEmpty();
    }

    @Test
    void aVmStoppedForAnUpdateThatFailsIsStartedAgain() {
        cluster.notOnHost("needs the simulator");
        Managed vm = lab.create("tpmState: {}");
        cluster.faults().failTask("qmmove", "no space left");

        assertThatThrownBy(() -> vm.up(vm("tpmState: {datastoreId: 'tank'}"))).hasMessageContaining("no space left");

        assertThat(lab.runs(vm)).isTrue();
    }

    @Test
    void saysWhatItWaitsForAndARefreshAsksASilentAgentOnce() {
        lab.control(GuestControls::noAgent);
        Plugin plugin = cluster.plugin();

        Managed vm = plugin.create(Lab.VM, vm("disks: [], agent: {enabled: true, timeout: '1s'}"));

        assertThat(plugin.logged(Operation.Level.STATUS))
                .contains("waiting up to 1s for the agent of VM 100 to report an address");
        assertThat(plugin.warnings()).singleElement().asString().contains("install qemu-guest-agent");
        assertThat(lab.during(vm::refresh))
                .hasSize(3)
                .filteredOn(request -> request.path().matches(AGENT))
                .hasSize(1);
        assertThat(vm.output("started").text()).isEqualTo("true");
    }

    @Test
    void stopsWaitingAtOnceWithoutThePrivilege() {
        cluster.faults()
                .on("GET", AGENT)
                .always()
                .reply(403, "Permission check failed (/vms/100, VM.GuestAgent.Audit)");
        Plugin plugin = cluster.plugin();

        plugin.create(Lab.VM, vm("disks: [], agent: {enabled: true}"));

        assertThat(cluster.requests("GET", AGENT)).hasSize(2);
        assertThat(plugin.warnings()).singleElement().asString().contains("grant VM.GuestAgent.Audit");
    }

    @Test
    void waitsForAGlobalAddressOfTheWantedFamilyAndIgnoresIdleInterfaces() {
        Nic idle = Nic.of("eth1", "bc:24:11:00:00:02");
        List<Nic> early = List.of(Nic.LOOPBACK, Nic.of("eth0", MAC, "192.0.2.5/24", "fe80::5/64"), idle);
        List<Nic> late =
                List.of(Nic.LOOPBACK, Nic.of("eth0", MAC, "192.0.2.5/24", "fe80::5/64", "2001:db8::5/64"), idle);
        lab.control(guests -> {
            guests.delayAgent(1);
            guests.showInterfaces(List.of(early, early, early, late));
        });

        Managed vm = lab.create("agent: {enabled: true, waitForIp: {ipv6: true}}");

        assertThat(vm.output("ipv6Addresses")).isEqualTo(Props.of("[['::1'], ['fe80::5', '2001:db8::5'], []]"));
        assertThat(vm.output("ipv4Addresses[1][0]").text()).isEqualTo("192.0.2.5");
        assertThat(vm.output("macAddresses[1]").text()).isEqualTo("BC:24:11:00:00:01");
        assertThat(vm.output("networkInterfaceNames")).isEqualTo(Props.of("['lo', 'eth0', 'eth1']"));
    }

    @Test
    void declaredMacAddressesGoToTheCardsAndOutlastTheAgentsReport() {
        cluster.notOnHost("it needs a guest that runs an agent");
        String inputs = vm("agent: {enabled: true}, networkDevices: [{}], macAddresses: ['" + MAC + "']");
        Managed vm = cluster.plugin().create(Lab.VM, inputs);
        settled(vm, inputs);

        converge(vm, inputs.replace(":01", ":09"));

        assertThat(lab.option(vm, "net0")).startsWith("virtio=BC:24:11:00:00:09");
    }

    @Test
    void neverAsksAnAgentThatIsNotToBeWaitedFor() {
        lab.create("agent: {enabled: true, waitForIp: {disabled: true}}").refresh();

        assertThat(cluster.requests("GET", AGENT)).isEmpty();
    }

    @Test
    void migratesLiveWithItsDisks() {
        String other = lab.secondNode();
        String inputs = vm(
                "migrate: true, disks: [{interface: 'scsi0', datastoreId: 'tank'}, {interface: 'scsi1', datastoreId: 'nas'}]");
        Managed vm = cluster.plugin().create(Lab.VM, inputs);

        List<String> steps = lab.stepsDuring(
                () -> converge(vm, inputs.replace(cluster.node(), other).replace("tank", "local-lvm")));

        assertThat(steps).containsExactly("migrate");
        assertThat(lab.node(vm)).isEqualTo("pve2");
        assertThat(lab.option(vm, "scsi0")).startsWith("local-lvm:");
    }

    @Test
    void aMigrationCarriesNoOtherVolumeToADisksNewStorage() {
        String other = lab.secondNode();
        String inputs =
                vm("migrate: true, initialization: {}, disks: [{interface: 'scsi0', datastoreId: 'local-lvm'}]");
        Managed vm = cluster.plugin().create(Lab.VM, inputs);

        converge(vm, inputs.replace(cluster.node(), other).replace("local-lvm", "tank"));

        assertThat(lab.volume(vm, "ide2")).startsWith("local-lvm:");
    }

    @ParameterizedTest
    @ValueSource(strings = {"shutdown", "migrate", "start"})
    void aLostReplyDoesNotLeaveTheVmOff(String step) {
        cluster.notOnHost("needs the simulator");
        Managed vm = lab.create("migrate: true");
        cluster.faults().on("POST", ".*/" + step).afterHandler().drop();

        converge(vm, "{nodeName: 'pve2', migrate: true, cpu: {cores: 2}}");

        assertThat(lab.runs(vm)).isTrue();
    }

    @Test
    void aVmThatWasMovedIsFoundAndNeverReplacedForIt() {
        cluster.notOnHost("needs the simulator");
        String inputs = vm("vmId: 320, disks: [{interface: 'scsi0', datastoreId: 'nas'}]");
        Managed vm = cluster.plugin().create(Lab.VM, inputs);
        String volume = lab.volume(vm, "scsi0");
        lab.control(guests -> guests.moveByHa(320, "pve2"));

        vm.up(inputs.replace("vmId", "description: 'moved', vmId"));
        assertThat(lab.node(vm)).isEqualTo("pve2");
        assertThat(vm.refresh()).isTrue();
        assertThat(vm.output("nodeName").text()).isEqualTo("pve2");
        assertThat(vm.preview(inputs.replace("pve1", "pve2")).changes()).containsOnlyKeys("description");
        assertThat(lab.warnings(vm, inputs)).containsExactly("VM 320 will be migrated from pve2 to pve1");
        converge(vm, inputs);

        assertThat(lab.node(vm)).isEqualTo("pve1");
        assertThat(lab.volume(vm, "scsi0")).isEqualTo(volume);
    }

    @Test
    void aVmThatTheClusterListLeavesOutIsNotGone() {
        lab.control(guests -> guests.lagClusterList(100));
        String inputs = "{nodeName: 'pve2', vmId: 320, poolId: 'lab'}";

        Managed vm = cluster.plugin().create(Lab.VM, inputs);
        settled(vm, inputs);
        lab.control(guests -> guests.moveByHa(320, "pve3"));

        assertThat(vm.refresh()).isTrue();
        assertThat(vm.output("nodeName").text()).isEqualTo("pve3");
    }

    @Test
    void aNodeThatIsDownFailsItsVmsRefreshButNotTheList() {
        cluster.notOnHost("needs the simulator");
        lab.create("name: 'up', tags: ['web']");
        lab.create("name: 'other', tags: ['db']");
        Managed down = cluster.plugin().create(Lab.VM, "{nodeName: 'pve3', tags: ['web']}");
        cluster.faults().nodeDown("pve3");
        Plugin plugin = cluster.with("PURLIN_RETRY_TIMEOUT", "10ms").plugin();

        Value found = plugin.invoke("proxmoxve:index/getVmsLegacy:getVmsLegacy", "{tags: ['web']}");

        assertThat(found.get("vms").items())
                .extracting(vm -> vm.get("name").text())
                .containsExactly("up");
        assertThat(plugin.warnings()).singleElement().asString().startsWith("the VMs of pve3 are left out");
        assertThatThrownBy(down.in(plugin)::refresh).hasMessageContaining("595");
    }
}
