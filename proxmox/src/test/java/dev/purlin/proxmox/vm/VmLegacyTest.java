package dev.purlin.proxmox.vm;

import static dev.purlin.proxmox.vm.Lab.converge;
import static dev.purlin.proxmox.vm.Lab.settled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.kit.host.State;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.simulator.Exchange;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VmLegacyTest extends ProxmoxSuite {
    private final Lab lab = Lab.in(cluster);

    @Override
    protected Scenario scenario(String unique) {
        return new Scenario(Lab.VM, lab.vm("name: '" + unique + """
                        ', description: 'Web server', tags: ['web', 'Blue'], cpu: {cores: 2}, memory: {dedicated: 1024},
                        disks: [{interface: 'scsi0', datastoreId: 'tank', size: 10}], networkDevices: [{vlanId: 7}],
                        initialization: {ipConfigs: [{ipv4: {address: 'dhcp'}}]}, serialDevices: [{}]
                        """))
                .storedAs(
                        vm -> api.assertHolds(
                                lab.path(vm) + "/config",
                                "{cores: 2, memory: 1024, tags: 'blue;web', ipconfig0: 'ip=dhcp', serial0: 'socket', boot: 'order=scsi0;net0'}"))
                .updating(
                        "{cpu: {cores: 1}, disks: [{interface: 'scsi0', datastoreId: 'tank', size: 12}, {interface: 'scsi1'}]}")
                .removing("description", "tags", "cpu", "memory", "initialization", "networkDevices", "disks")
                .replacing("{vmId: " + cluster.guestId() + "}")
                .drifting(vm -> lab.edit(vm, "{cores: 3}"))
                .deletedBy(lab::destroy)
                .unreadable("timeoutReboot", "timeoutShutdownVm")
                .importedBy(vm -> cluster.node() + "/" + vm.id())
                .failing(
                        "{cpu: {cores: 1}, disks: [{interface: 'scsi0', datastoreId: 'tank', size: 10}, {interface: 'scsi1'}]}");
    }

    @Test
    void hasTheExistingProvidersDefaults() {
        Managed vm = lab.create("vmId: 300");

        assertThat(vm.id()).isEqualTo("300");
        api.assertHolds(
                lab.path(vm) + "/config",
                "{cpu: 'qemu64', cores: 1, memory: 512, balloon: 0, onboot: 1, keyboard: 'en-us', ostype: 'other', scsihw: 'virtio-scsi-pci'}");
        assertThat(lab.runs(vm)).isTrue();
        assertThat(vm.output("hotplug").text()).isEqualTo("network,disk,usb");
    }

    @Test
    void aTemplateIsNeverStartedAndWantsNoUpdate() {
        String inputs = lab.vm("template: true, disks: [{interface: 'scsi0', importFrom: 'nas:import/os.qcow2'}]");
        Managed vm = cluster.plugin().resource(Lab.VM);

        assertThat(lab.stepsDuring(() -> vm.up(inputs))).doesNotContain("start");

        assertThat(lab.option(vm, "scsi0")).matches("local-lvm:(\\d+/)?base-.*").contains("size=8G");
        settled(vm, inputs);
        assertThatThrownBy(() -> vm.preview(inputs.replace("true", "false")))
                .hasMessageContaining("template cannot be undone");
    }

    @Test
    void aRunningVmBecomesATemplateInPlace() {
        Managed vm = lab.create("disks: [{interface: 'scsi0'}]");

        converge(vm, lab.vm("disks: [{interface: 'scsi0'}], template: true"));

        assertThat(lab.option(vm, "template")).isEqualTo("1");
    }

    @Test
    void anUpdateSendsOnlyWhatChangedAndKeepsOptionsThatItDoesNotKnow() {
        Managed vm = lab.create(
                "started: false, cpu: {cores: 2, type: 'host'}, memory: {dedicated: 1024}, networkDevices: [{}]");
        lab.edit(vm, "{cpu: 'host,hidden=1', memory: 2048}");

        List<Exchange> writes = lab.writesDuring(
                () -> vm.up(
                        lab.vm(
                                "started: false, cpu: {cores: 2, type: 'host', flags: ['+aes']}, memory: {dedicated: 1024}, networkDevices: [{}]")));

        assertThat(writes)
                .singleElement()
                .satisfies(write ->
                        assertThat(write.parameters().fieldNames()).toIterable().containsOnly("cpu", "digest"));
        api.assertHolds(lab.path(vm) + "/config", "{cpu: 'host,hidden=1,flags=+aes', memory: 2048}");
    }

    @Test
    void anOutsideEditBetweenTheReadAndTheWriteIsNotOverwritten() {
        Managed vm = lab.create("started: false, cpu: {cores: 2}");
        cluster.faults().on("PUT", ".*/config").run(() -> lab.edit(vm, "{cores: 8}"));

        assertThatThrownBy(() -> vm.up(lab.vm("started: false, cpu: {cores: 4}")))
                .hasMessageContaining("cpu.cores changed outside");

        assertThat(lab.option(vm, "cores")).isEqualTo("8");
    }

    @Test
    void aRefreshTakesThreeRequestsAtMost() {
        cluster.notOnHost("it needs a guest that runs an agent");
        for (String properties : List.of(
                "started: true",
                "started: false, agent: {enabled: true}",
                "agent: {enabled: true}, networkDevices: [{}], poolId: 'lab'")) {
            Managed vm = lab.create(properties);

            assertThat(lab.during(vm::refresh)).as(properties).hasSizeLessThanOrEqualTo(3);
        }
    }

    @Test
    void changesPoolsAndLeavesAnUndeclaredOneAlone() {
        Managed vm = lab.create("poolId: 'lab'");

        converge(vm, lab.vm("poolId: 'ops'"));
        converge(vm, lab.vm("description: 'no pool declared'"));

        assertThat(api.get("/pools/lab").path("members")).isEmpty();
        assertThat(api.get("/pools/ops").at("/members/0/vmid").asText()).isEqualTo(vm.id());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 0, 2})
    void importsWithOrWithoutItsNode(int node) {
        String id = (node == 0 ? "" : cluster.node(node) + "/") + 330;
        lab.outsider(
                330,
                "name: 'old', scsi0: 'tank:6,discard=on', ide2: 'nas:iso/a.iso,media=cdrom', net1: 'e1000,bridge=vmbr0', pool: 'lab'");
        Managed vm = cluster.plugin().importing(Lab.VM, id);

        assertThat(vm.id()).isEqualTo("330");
        Value program = vm.state().inputs();
        assertThat(program.get("disks"))
                .isEqualTo(Props.of(
                        "[{interface: 'scsi0', datastoreId: 'tank', fileFormat: 'raw', size: 6, discard: 'on'}]"));
        assertThat(Stream.of("nodeName", "poolId", "started", "scsiHardware")
                        .map(name -> program.get(name).text()))
                .containsExactly(cluster.node(), "lab", "false", "lsi");
        assertThat(vm.preview(program).changes()).isEmpty();
        assertThat(lab.writesDuring(() -> vm.up(program.with("description", Props.of("'x'")))))
                .singleElement()
                .satisfies(write ->
                        assertThat(write.parameters().fieldNames()).toIterable().containsOnly("description", "digest"));
        assertThat(cluster.plugin().list(Lab.VM)).contains(cluster.node() + "/330");
    }

    @Test
    void anImportedVmTakesItsCloneSourceAndIsNotAddedToItsPoolAgain() {

        lab.outsider(330, "name: 'old', efidisk0: 'tank:1,efitype=4m', pool: 'lab'");
        Managed vm = cluster.plugin().importing(Lab.VM, "330");
        Value program = vm.state()
                .inputs()
                .with("clone", Props.of("{vmId: 9100}"))
                .with("efiDisk", Props.of("{datastoreId: 'tank'}"));

        assertThat(vm.preview(program).changes()).isEmpty();
        assertThat(lab.stepsDuring(() -> vm.up(program.with("name", Props.of("'new'")))))
                .containsExactly("config");
    }

    @Test
    void takesOverACloneFromTheExistingProvider() {
        cluster.notOnHost("it expects the volumes and the nodes of the simulated cluster");
        api.post(lab.path(9100) + "/clone", "{newid: 340, name: 'web', full: 1}");
        api.put(lab.path(340) + "/config", "{onboot: 1}");
        String given = "nodeName: 'pve1', name: 'web', started: false, clone: {vmId: 9100}, ";
        String filled =
                "acpi: true, bios: 'seabios', scsiHardware: 'virtio-scsi-pci', keyboardLayout: 'en-us', onBoot: true, description: '', poolId: '', ";
        Value outputs = Props.of("{" + given + filled + """
                id: '340', vmId: 340, clone: {vmId: 9100, full: true, retries: 1, datastoreId: '', nodeName: ''}, tags: [], hostpcis: [], bootOrders: ['scsi0'],
                disks: [{interface: 'scsi0', datastoreId: 'local-lvm', pathInDatastore: 'vm-340-disk-0', size: 4, fileFormat: 'raw', fileId: '', queues: 0, speed: null}]}
                """);
        String disks = "disks: [{interface: 'scsi0', size: 4}]";
        Managed vm = cluster.plugin()
                .resource(Lab.VM)
                .withState(new State("340", outputs, Props.of("{" + given + filled + disks + "}")));
        assertThat(vm.preview("{" + given + disks + "}").changes()).isEmpty();

        assertThat(lab.stepsDuring(() -> converge(vm, "{" + given + disks.replace("4", "5") + "}")))
                .containsExactly("resize");
    }

    @Test
    void servesThePropertiesOfVersion5() {
        String inputs = lab.vm("vmId: -1, vga: {enabled: false}, initialization: {dns: {server: '192.0.2.53'}}");
        Managed old = cluster.plugin().create("proxmoxve:VM/virtualMachine:VirtualMachine", inputs);
        assertThat(lab.option(old, "vga")).startsWith("none");
        assertThat(lab.option(old, "nameserver")).isEqualTo("192.0.2.53");
        settled(old, inputs);

        Managed vm = old.aliased(cluster.plugin(), Lab.VM);
        converge(
                vm,
                lab.vm("vmId: " + old.id()
                        + ", vga: {type: 'qxl'}, initialization: {dns: {servers: ['192.0.2.53', '192.0.2.54']}}"));

        assertThat(lab.option(vm, "vga")).startsWith("qxl");
        assertThat(lab.option(vm, "nameserver")).isEqualTo("192.0.2.53 192.0.2.54");
    }

    @Test
    void aDisabledCardKeepsTheNumbersOfThoseAfterIt() {
        Managed vm = lab.create("networkDevices: [{}, {vlanId: 5}]");
        String second = lab.option(vm, "net1");

        converge(vm, lab.vm("networkDevices: [{enabled: false}, {vlanId: 5}]"));

        api.assertHolds(lab.path(vm) + "/config", "{net0: '', net1: '" + second + "'}");
        converge(vm, lab.vm("networkDevices: []"));
        assertThat(lab.option(vm, "net1")).isEmpty();
    }

    @Test
    void aProtectedVmIsNotEvenStopped() {
        Managed vm = lab.create("protection: true, disks: [{interface: 'scsi0'}]");

        assertThatThrownBy(vm::destroy).hasMessageContaining("set protection to false");
        assertThat(lab.runs(vm)).isTrue();

        converge(vm, lab.vm("protection: false"));
        vm.destroy();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            disks: [{interface: 'scsi31'}]                             | disks[0].interface must be one of
            disks: [{interface: 'scsi0', serial: 'a,cache=unsafe'}]    | disks[0].serial must be at most 20
            disks: [{interface: 'scsi0'}, {interface: 'scsi0', size: 9}] | has the same interface
            disks: [{interface: 'ide3'}], cdrom: {}                    | cdrom.interface is ide3, which another drive has
            networkDevices: [{bridge: 'vmbr0,tag=9'}]                  | networkDevices[0].bridge must not hold a comma
            disks: [{interface: 'scsi0', serial: 'üüüüüüüüüüü'}]       | disks[0].serial must be at most 20 bytes
            disks: [{interface: 'scsi0', speed: {readBurstable: 5}}]   | readBurstable needs a limit to exceed
            initialization: {ipConfigs: [{ipv4: {gateway: '10.0.0.1'}}]} | gateway needs an address
            memory: {floating: 1024}                                   | memory.floating must not be above dedicated
            name: 'my_vm'                                              | name must be a DNS name
            tags: ['a;b']                                              | tags[0] must be a tag
            vmId: 7                                                    | vmId must be from 100
            hostpcis: [{device: 'hostpci0'}]                           | set one of id, mapping
            clone: {vmId: 9100, full: false, datastoreId: 'tank'}      | clone.datastoreId is only for full clones
            """)
    void refusesBadInput(String properties, String problem) {
        assertThat(cluster.plugin().resource(Lab.VM).problems(lab.vm(properties)))
                .singleElement()
                .asString()
                .contains(problem);
    }
}
