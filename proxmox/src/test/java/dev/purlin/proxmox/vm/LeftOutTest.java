package dev.purlin.proxmox.vm;

import static dev.purlin.proxmox.vm.Lab.converge;
import static dev.purlin.proxmox.vm.Lab.settled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.value.Value;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a VM gets where its program says nothing, or no longer says anything. */
class LeftOutTest extends LabTest {
    private static final String CLONE = "started: false, clone: {vmId: 9200}, ";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            name: 'bare'                                | {serial0: 'socket'}
            serialDevices: []                           | {serial0: ''}
            clone: {vmId: 9100}                         | {serial0: 'socket'}
            clone: {vmId: 9100}, serialDevices: []      | {serial0: ''}
            clone: {vmId: 9200}                         | {serial0: '', serial1: 'socket'}
            clone: {vmId: 9200}, serialDevices: []      | {serial0: '', serial1: ''}
            """)
    void aNewVmHasASerialPortUnlessItDeclines(String properties, String ports) {
        lab.template(9200, "serial1: 'socket'");

        Managed vm = lab.create("started: false, " + properties);

        api.assertHolds(lab.path(vm) + "/config", ports);
        settled(vm, vm("started: false, " + properties));
    }

    @Test
    void aCloneThatFailedHalfWayStillGetsItsSerialPort() {
        String inputs = vm("started: false, clone: {vmId: 9100}");
        cluster.faults().on("PUT", ".*/config").reply(500, "no luck");
        Managed vm = cluster.plugin().resource(Lab.VM);
        assertThatThrownBy(() -> vm.up(inputs)).hasMessageContaining("no luck");

        converge(vm, inputs);

        assertThat(lab.option(vm, "serial0")).isEqualTo("socket");
    }

    @Test
    void thePreviewSaysThatAVmGetsNoDisk() {
        Managed vm = cluster.plugin().resource(Lab.VM);

        assertThat(lab.warnings(vm, vm(""))).singleElement().asString().contains("the VM gets no disk");
        for (String meant : List.of("disks: []", "disks: [{interface: 'scsi0'}]", "clone: {vmId: 9100}")) {
            assertThat(lab.warnings(vm, vm(meant))).isEmpty();
        }
    }

    @Test
    void theVolumesOfACloneStayWhereTheyWereCopiedTo() {
        lab.template(9200, "scsi0: 'nas:1', ide2: 'nas:cloudinit', efidisk0: 'nas:1'");
        String inputs = vm("""
                started: false, clone: {vmId: 9200, datastoreId: 'tank'}, disks: [{interface: 'scsi0', size: 20}],
                efiDisk: {}, initialization: {userAccount: {username: 'ada'}}
                """);

        Managed vm = cluster.plugin().create(Lab.VM, inputs);

        assertThat(lab.option(vm, "scsi0")).contains("size=20G");
        assertThat(List.of("scsi0", "ide2", "efidisk0"))
                .allSatisfy(slot -> assertThat(lab.option(vm, slot)).startsWith("tank:"));
        settled(vm, inputs);
    }

    @Test
    void aCloneInheritsFieldByFieldAndARemovalResetsOnlyWhatWasDeclared() {
        lab.template(9200, """
                cpu: 'host', sockets: 2, cores: 3, memory: 2048, balloon: 512, agent: '1,fstrim_cloned_disks=1', vga: 'qxl,memory=32',
                scsi0: 'tank:1,discard=on,ssd=1,iothread=1', net0: 'e1000,bridge=vmbr0,firewall=1', startup: 'order=2,up=5'
                """);
        String inputs = CLONE + """
                cpu: {cores: 2}, memory: {dedicated: 1024}, agent: {timeout: '1s'}, vga: {memory: 64}, startup: {order: 3},
                disks: [{interface: 'scsi0', size: 2, ssd: false}], networkDevices: [{vlanId: 7}]
                """;

        Managed vm = lab.create(inputs);

        api.assertHolds(
                lab.path(vm) + "/config",
                "{cpu: 'host', sockets: 2, cores: 2, memory: 1024, balloon: 512, agent: '1,fstrim_cloned_disks=1', vga: 'qxl,memory=64', startup: 'order=3,up=5'}");
        assertThat(lab.option(vm, "scsi0"))
                .contains("discard=on", "iothread=1", "size=2G")
                .doesNotContain("ssd");
        assertThat(lab.option(vm, "net0")).contains("e1000", "firewall=1", "tag=7");
        settled(vm, vm(inputs));

        converge(vm, vm(inputs.replace("cpu: {cores: 2},", "").replace("vlanId: 7", "")));

        api.assertHolds(lab.path(vm) + "/config", "{cpu: 'host', sockets: 2, cores: 1}");
        assertThat(lab.option(vm, "net0")).contains("e1000", "firewall=1").doesNotContain("tag");
    }

    @Test
    void anInheritedDiskThatIsDeclaredLaterKeepsItsStorageAndOptions() {
        lab.template(9200, "scsi0: 'tank:1,discard=on'");
        Managed vm = lab.create(CLONE);
        String volume = lab.volume(vm, "scsi0");
        String grown = vm(CLONE + "disks: [{interface: 'scsi0', size: 3}]");
        assertThat(lab.warnings(vm, grown)).isEmpty();

        converge(vm, grown);

        assertThat(lab.option(vm, "scsi0")).startsWith(volume).contains("discard=on", "size=3G");
    }

    @Test
    void inheritedValuesGiveWayWhereTheyWouldNotFit() {
        lab.template(9200, "memory: 4096, balloon: 2048, cores: 4, vcpus: 4");
        String inputs = CLONE + "memory: {dedicated: 1024}, cpu: {cores: 2}";

        Managed vm = lab.create(inputs);

        api.assertHolds(lab.path(vm) + "/config", "{memory: 1024, balloon: 1024, vcpus: ''}");
        settled(vm, vm(inputs));
        Managed other = cluster.plugin().resource(Lab.VM);
        other.preview(vm(CLONE + "memory: {floating: 4096}"));
        assertThatThrownBy(() -> other.preview(vm(CLONE + "memory: {floating: 4097}")))
                .hasMessageContaining("memory.floating must not be above dedicated, which is 4096");
    }

    @Test
    void removingWhatProxmoxWouldFillInResetsIt() {
        String rest = "started: false, disks: [{interface: 'scsi0', datastoreId: 'tank', size: 1}], ";
        Managed vm = lab.create(rest + """
                networkDevices: [{}], hotplug: 'disk', vga: {type: 'qxl'}, cpu: {cores: 2, units: 50}, bootOrders: ['net0'], serialDevices: [{}, {}]
                """);

        converge(vm, vm(rest + "cpu: {cores: 2}"));

        api.assertHolds(
                lab.path(vm) + "/config",
                "{net0: '', hotplug: '', vga: '', cpuunits: '', boot: 'order=scsi0', serial0: 'socket', serial1: ''}");
    }

    @Test
    void anImportNamesWhatItCannotExpressAndLeavesItAlone() {
        lab.outsider(330, """
                name: 'old', ide0: 'nas:iso/a.iso,media=cdrom', ide2: 'nas:iso/b.iso,media=cdrom', localtime: 1,
                scsi0: 'tank:1,wwn=0x5000000000000001', cpu: 'host,hidden=1', net0: 'virtio,bridge=vmbr0', ostype: 'l26'
                """);
        Plugin plugin = cluster.plugin();

        Managed vm = plugin.importing(Lab.VM, "330");

        assertThat(plugin.warnings())
                .singleElement()
                .asString()
                .endsWith("leaves as they are: hidden of cpu, the CD drive ide2, localtime, wwn of scsi0");
        JsonNode before = lab.config(vm);
        vm.refresh();
        vm.up(vm.state().inputs().with("cdrom", Props.of("{interface: 'ide0', fileId: 'none'}")));
        assertThat(lab.volume(vm, "ide0")).isEqualTo("none");
        assertThat(List.of("ide2", "localtime", "scsi0", "cpu"))
                .allSatisfy(key -> assertThat(lab.config(vm).path(key)).isEqualTo(before.path(key)));
    }

    @Test
    void aProgramThatLeavesOutWhatAnImportFilledInRemovesNothing() {
        Managed made = lab.create(
                "started: false, networkDevices: [{}], hotplug: 'disk', disks: [{interface: 'scsi0', datastoreId: 'tank', size: 1}]");
        Plugin plugin = cluster.plugin();
        Managed vm = plugin.importing(Lab.VM, made.id());
        Value program = vm.state().inputs();
        for (String property : List.of("networkDevices", "hotplug", "bootOrders")) {
            assertThat(program.get(property).isNull()).isFalse();
            program = program.with(property, Value.Special.NULL);
        }

        assertThat(vm.preview(program).changes()).isEmpty();
        assertThat(plugin.warnings()).isEmpty();
    }
}
