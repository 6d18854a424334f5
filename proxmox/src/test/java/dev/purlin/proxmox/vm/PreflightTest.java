package dev.purlin.proxmox.vm;

import static dev.purlin.kit.value.Value.Special.UNKNOWN;
import static dev.purlin.proxmox.vm.Lab.VM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.Need;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.Cluster;
import dev.purlin.proxmox.Outsider;
import dev.purlin.proxmox.client.LeastPrivileges;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.simulator.Simulator;
import dev.purlin.simulator.storage.Storages;
import dev.purlin.simulator.storage.Volume;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a preview finds out about guests, and what a deployment therefore does not begin. */
class PreflightTest {
    private static final String CONTAINER = "proxmoxve:index/containerLegacy:ContainerLegacy";
    private static final String DISK = "disks: [{interface: 'scsi0', size: 4}]";
    private static final String ARCHIVE = "local:vztmpl/debian.tar.zst";

    @RegisterExtension
    final Cluster cluster = new Cluster(Simulator.start());

    private final Lab lab = Lab.in(cluster);
    private final Outsider api = cluster.api;

    @BeforeEach
    void furnish() {
        cluster.simulator().edit(Storages.class, storages -> {
            storages.config()
                    .put("thick", (ObjectNode) Props.json("{type: 'lvm', vgname: 'thick', content: 'images'}"));
            storages.config().put("idle", (ObjectNode)
                    Props.json("{type: 'lvm', vgname: 'idle', content: 'images', disable: 1}"));
            storages.put(new Volume("pve1", "local", "vztmpl/debian.tar.zst", "vztmpl", "tzst", 1, 0));
            storages.put(new Volume("pve1", "local", "iso/setup.iso", "iso", "iso", 1, 0));
        });
        api.post("/cluster/mapping/usb", "{id: 'dongle', map: 'node=pve2,id=1234:5678'}");
    }

    private static String container(String more) {
        return "{nodeName: 'pve1', vmId: 300, operatingSystem: {templateFileId: '" + ARCHIVE
                + "'}, disk: {datastoreId: 'local-lvm'}, " + more + "}";
    }

    private List<String> findings(Managed guest, String inputs) {
        Plugin plugin = cluster.plugin();
        guest.in(plugin).preview(inputs);
        return plugin.preflight();
    }

    /** The preview has exactly this finding, and the deployment stops at it with nothing written. */
    private void isCaught(Managed guest, String inputs, String finding) {
        assertThat(findings(guest, inputs)).singleElement().asString().contains(finding);
        Managed run = guest.in(cluster.plugin());
        assertThat(lab.writesDuring(
                        () -> assertThatThrownBy(() -> run.up(inputs)).hasMessageContaining(finding)))
                .isEmpty();
        assertThat(run.state()).isEqualTo(guest.state());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        nodeName: 'pve11' | nodeName names the node pve11, which does not exist; did you mean pve1
        disks: [{interface: 'scsi0', datastoreId: 'tnak'}] | disks[0].datastoreId needs the datastore tnak, which does not exist; did you mean tank
        disks: [{interface: 'scsi0', datastoreId: 'local'}] | the datastore local, which takes only
        disks: [{interface: 'scsi0', datastoreId: 'idle'}] | the datastore idle, which is disabled
        disks: [{interface: 'scsi0', datastoreId: 'thick', size: 900000}] | needs 900000 GiB on the datastore thick
        disks: [{interface: 'scsi0', importFrom: 'nas:import/so.qcow2'}] | disks[0].importFrom names nas:import/so.qcow2, which pve1 does not have; did you mean nas:import/os.qcow2?
        networkDevices: [{}, {bridge: 'vmbrO'}] | networkDevices[1].bridge names the bridge vmbrO, which pve1 does not have; did you mean vmbr0?
        cdrom: {fileId: 'nas:iso/aa.iso'} | cdrom.fileId names nas:iso/aa.iso, which pve1 does not have; did you mean nas:iso/a.iso
        initialization: {userDataFileId: 'nas:snippets/a.yml'} | initialization.userDataFileId names nas:snippets/a.yml
        clone: {vmId: 9101} | clone.vmId names VM 9101, which does not exist; did you mean 9100?
        clone: {vmId: 9100, datastoreId: 'tnak'} | clone.datastoreId needs the datastore tnak
        poolId: 'labs' | poolId names the pool labs, which does not exist; did you mean lab?
        usbs: [{mapping: 'dongle'}] | usbs[0].mapping names the mapping dongle, which has no entry for pve1
        hostpcis: [{device: 'hostpci0', mapping: 'gpu'}] | names the mapping gpu, which does not exist
        cpu: {type: 'x86-64-v2-AS'} | cpu.type names the CPU type x86-64-v2-AS, which pve1 does not have; did you mean x86-64-v2-AES
        machine: 'pc-q35-99.0' | machine names the machine pc-q35-99.0
        kvmArguments: '-smp 2' | kvmArguments can be set only by root@pam
        """)
    void whatIsMissingIsNamedWithWhatIsThere(String properties, String finding) {
        isCaught(cluster.plugin().resource(VM), lab.vm(properties), finding);
    }

    @Test
    void allThatIsUnmetIsReportedAtOnceAndTheSettingDecidesWhatFollows() {
        String inputs = lab.vm(
                "vmId: 9100, poolId: 'labs', networkDevices: [{bridge: 'vmbrO'}], disks: [{interface: 'scsi0', datastoreId: 'tnak'}]");

        assertThat(findings(cluster.plugin().resource(VM), inputs))
                .hasSize(4)
                .anyMatch(line -> line.contains("ID 9100 already exists"));
        assertThatThrownBy(
                        () -> cluster.plugin("{preflight: 'fail'}").resource(VM).preview(inputs))
                .hasMessageContainingAll("9100", "labs", "vmbrO", "tnak");
        Plugin off = cluster.with("PURLIN_PREFLIGHT", "off").plugin();
        off.resource(VM).preview(inputs);
        assertThat(off.warnings()).isEmpty();
        assertThatThrownBy(() -> off.create(VM, lab.vm("poolId: 'labs'"))).hasMessageContaining("Proxmox VE answered");
    }

    @Test
    void aNodeThatIsDownIsTheOneFinding() {
        cluster.faults().nodeDown("pve2");
        isCaught(
                cluster.plugin().resource(VM),
                "{nodeName: 'pve2', networkDevices: [{}], " + DISK + "}",
                "nodeName names the node pve2, which is offline");
    }

    @Test
    void whatProxmoxTakesStillDeploys() {
        Plugin plugin = cluster.plugin();
        plugin.create(
                VM,
                lab.vm(
                        "started: false, networkDevices: [{bridge: 'later'}], usbs: [{mapping: 'later'}], initialization: {userDataFileId: 'nas:snippets/later.yaml'},"
                                + " disks: [{interface: 'scsi0', size: 900000}]"));

        assertThat(plugin.preflight()).hasSize(4);
    }

    @Test
    void aReplacementThatWouldFailDeletesNothing() {
        Managed vm = lab.create("vmId: 200, clone: {vmId: 9100}");
        isCaught(vm, lab.vm("vmId: 200, clone: {vmId: 9101}"), "clone.vmId names VM 9101");
        isCaught(vm, "{nodeName: 'pve11', vmId: 200, clone: {vmId: 9100}}", "names the node pve11");

        Managed container = cluster.plugin().create(CONTAINER, container(""));
        isCaught(
                container,
                container("").replace("debian", "debain"),
                "operatingSystem.templateFileId names local:vztmpl/debain.tar.zst, which pve1 does not have; did you mean "
                        + ARCHIVE);
        isCaught(container, container("").replace("pve1", "pve2"), "which pve2 does not have");
        assertThat(vm.refresh() && container.refresh()).isTrue();
    }

    @Test
    void aRunningGuestIsNotTakenDownForWhatCannotStart() {
        Managed vm = lab.create("networkDevices: [{bridge: 'vmbr0'}], cdrom: {fileId: 'nas:iso/a.iso'}");
        isCaught(
                vm,
                lab.vm("networkDevices: [{bridge: 'vmbrO'}], cdrom: {fileId: 'nas:iso/a.iso'}"),
                "names the bridge vmbrO");

        api.delete("/nodes/pve1/storage/nas/content/nas:iso/a.iso");
        isCaught(
                vm,
                lab.vm("networkDevices: [{bridge: 'vmbr0'}], cdrom: {fileId: 'nas:iso/a.iso'}, cpu: {cores: 2}"),
                "cdrom.fileId names nas:iso/a.iso");
        vm.in(cluster.plugin())
                .up(
                        lab.vm(
                                "networkDevices: [{bridge: 'vmbr0'}], cdrom: {fileId: 'nas:iso/a.iso'}, description: 'needs no restart'"));
        assertThat(lab.runs(vm)).isTrue();

        Managed container =
                cluster.plugin().create(CONTAINER, container("started: false, networkInterfaces: [{name: 'eth0'}]"));
        isCaught(
                container,
                container("started: false, networkInterfaces: [{name: 'eth0', bridge: 'vmbrO'}]"),
                "networkInterfaces[0].bridge names the bridge vmbrO");
    }

    @Test
    void aLaterStepThatWouldFailStopsTheEarlierOnes() {
        Managed vm = lab.create("disks: [{interface: 'scsi0'}, {interface: 'scsi1'}]");
        isCaught(vm, lab.vm("disks: [{interface: 'scsi0', datastoreId: 'tnak'}]"), "needs the datastore tnak");
    }

    @Test
    void aMigrationIsHeldAgainstWhatTiesTheGuestToItsNode() {
        String inputs = "{nodeName: '%s', migrate: true, cdrom: {fileId: 'local:iso/setup.iso'}, cpu: {cores: %d}}";
        Managed vm = cluster.plugin().create(VM, inputs.formatted("pve1", 1));

        assertThat(findings(vm, inputs.formatted("pve2", 2)))
                .anyMatch(line -> line.contains(
                        "cannot take VM 100 to pve2: ide3 holds local:iso/setup.iso, which only pve1 has"));
        assertThat(lab.writesDuring(() -> assertThatThrownBy(() -> vm.up(inputs.formatted("pve2", 2)))
                        .hasMessageContaining("cannot take")))
                .isEmpty();
        assertThatThrownBy(() -> vm.in(cluster.plugin("{preflight: 'off'}")).up(inputs.formatted("pve2", 2)))
                .hasMessageContainingAll("migration aborted", "local cdrom image");
    }

    @Test
    void aSnapshotOrProtectionIsNamed() {
        Managed vm = lab.create("started: false, " + DISK);
        api.post(lab.path(vm) + "/snapshot", "{snapname: 'before'}");
        isCaught(
                vm,
                lab.vm("started: false, disks: [{interface: 'scsi0', size: 4, datastoreId: 'tank'}]"),
                "which a snapshot holds; delete before first");
        isCaught(
                vm,
                lab.vm("started: false, template: true, " + DISK),
                "template cannot be set while VM 100 has snapshots; delete before");

        Managed safe = lab.create("vmId: 200, protection: true, " + DISK);
        isCaught(safe, lab.vm("vmId: 200, protection: true, clone: {vmId: 9100}"), "VM 200 is protected");
        isCaught(
                safe,
                lab.vm("vmId: 200, protection: true, disks: []"),
                "cannot change scsi0 while VM 200 is protected");
    }

    @Test
    void whatAnEarlierResourceWillMakeCountsAsThereUnderAnyProvider() {
        Plugin plugin = cluster.plugin();
        Plugin other = cluster.plugin().beside(plugin);
        other.resource("proxmoxve:index/poolLegacy:PoolLegacy", "pool").preview("{poolId: 'web'}");
        plugin.resource("proxmoxve:network/linux/bridge:Bridge", "bridge").preview("{nodeName: 'pve1', name: 'vmbr7'}");
        plugin.resource("proxmoxve:sdn/vnet:Vnet", "vnet").preview("{resourceId: 'dmz', zone: 'lan'}");
        plugin.resource("proxmoxve:storage/lvmthin:Lvmthin", "storage")
                .preview("{resourceId: 'fast', volumeGroup: 'g', thinPool: 'p'}");
        plugin.resource("proxmoxve:download/file:File", "iso")
                .preview(
                        "{nodeName: 'pve1', datastoreId: 'nas', contentType: 'iso', fileName: 'new.iso', url: 'https://images.test/a.iso'}");
        plugin.resource(VM, "template").preview(lab.vm("vmId: 9200, template: true, disks: []"));

        plugin.resource(VM, "vm")
                .preview(
                        lab.vm(
                                "poolId: 'web', networkDevices: [{bridge: 'vmbr7'}, {bridge: 'dmz'}], cdrom: {fileId: 'nas:iso/new.iso'}, disks: [{interface: 'scsi0', datastoreId: 'fast'}]"));
        plugin.resource(VM, "clone").preview(lab.vm("clone: {vmId: 9200}"));
        assertThat(plugin.preflight()).isEmpty();

        plugin.resource(VM, "elsewhere").preview("{nodeName: 'pve2', networkDevices: [{bridge: 'vmbr7'}]}");
        assertThat(plugin.preflight()).singleElement().asString().contains("vmbr7, which pve2 does not have");
    }

    @Test
    void unknownValuesWaitAndSecretOnesAreNotHintedAt() {
        Plugin plugin = cluster.plugin();
        Value inputs = Props.of(lab.vm("networkDevices: [{bridge: 'vmbrO'}], disks: []"));
        plugin.resource(VM).preview(inputs.with("nodeName", UNKNOWN));
        plugin.resource(VM)
                .preview(inputs.with(
                        "networkDevices", new Value.Arr(List.of(Value.empty().with("bridge", UNKNOWN)))));
        assertThat(plugin.preflight()).isEmpty();

        plugin.resource(VM)
                .preview(inputs.with(
                        "networkDevices", inputs.get("networkDevices").hide()));
        assertThat(plugin.preflight())
                .singleElement()
                .asString()
                .startsWith("networkDevices names the bridge")
                .doesNotContain("vmbr");
    }

    @Test
    void whatTheCallerMayNotSeeIsNotCalledMissing() {
        Plugin plugin = cluster.pluginAllowed("VM.Allocate", "VM.Audit");
        plugin.resource(VM)
                .preview(lab.vm(
                        "poolId: 'lab', networkDevices: [{}], initialization: {userDataFileId: 'nas:snippets/a.yaml'}, "
                                + DISK));

        assertThat(plugin.preflight())
                .allMatch(line -> line.endsWith("lacks"))
                .anyMatch(line ->
                        line.startsWith("networkDevices[0].bridge needs SDN.Use on /sdn/zones/localnetwork/vmbr0"))
                .anyMatch(line -> line.contains("Datastore.AllocateSpace on /storage/local-lvm"));
    }

    @Test
    void aPrivilegedContainerIsToldOfTheEasierMendFirst() {
        Plugin plugin = cluster.pluginGranted(
                Cluster.least(cluster.plugin().survey(CONTAINER, Props.of(container("unprivileged: true")))), "{}");

        assertThatThrownBy(() -> plugin.create(CONTAINER, container("")))
                .message()
                .containsSubsequence("unprivileged: true", "Sys.Modify on /");
    }

    @Test
    void grantsThatGoWithTheOldGuestDoNotCountForItsReplacement() {
        String inputs = lab.vm("vmId: 200, clone: {vmId: 9100, retries: %d}");
        Plugin plugin =
                cluster.pluginGranted(Cluster.least(cluster.plugin().survey(VM, Props.of(inputs.formatted(1)))), "{}");
        Managed vm = plugin.create(VM, inputs.formatted(1));

        assertThatThrownBy(() -> vm.up(inputs.formatted(2)))
                .hasMessageContaining("once the grants on the old guest have gone with it");
        assertThat(vm.refresh()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "poolId: 'lab', networkDevices: [{vlanId: 7}], disks: [{interface: 'scsi0', importFrom: 'nas:import/os.qcow2'}], cdrom: {fileId: 'nas:iso/a.iso'}",
                "clone: {vmId: 9100, datastoreId: 'tank'}, memory: {dedicated: 2048}, disks: [{interface: 'scsi0', size: 9}], initialization: {userAccount: {username: 'u'}}",
                "nodeName: 'pve2', clone: {vmId: 9100}, started: false"
            })
    void theListedPrivilegesAreEnoughAndEachThatIsCheckedIsNeeded(String properties) {
        String inputs = lab.vm(properties);
        List<Need> needs = cluster.plugin().survey(VM, Props.of(inputs));
        Plugin enough = cluster.pluginGranted(Cluster.least(needs), "{}");
        Managed vm = enough.create(VM, inputs);
        Lab.settled(vm, inputs);
        vm.destroy();
        assertThat(enough.preflight()).isEmpty();

        List<Privilege> privileges = needs.stream()
                .filter(Privilege.class::isInstance)
                .map(Privilege.class::cast)
                .toList();
        Function<Privilege, String> name = privilege ->
                privilege.names().get(0) + " on " + privilege.paths().get(0);
        List<String> checked = privileges.stream()
                .filter(privilege -> privilege.check() != Privilege.Check.NEVER
                        && privilege.names().size() == 1)
                .map(name)
                .distinct()
                .toList();
        assertThat(checked).hasSizeGreaterThan(5);
        for (String missing : checked) {
            List<LeastPrivileges.Grant> grants = Cluster.least(privileges.stream()
                    .filter(privilege -> !name.apply(privilege).equals(missing))
                    .map(Need.class::cast)
                    .toList());
            // A grant on all guests reaches the template too.
            if (!missing.endsWith("/9100") || missing.startsWith("VM.Clone")) {
                Plugin unchecked = cluster.pluginGranted(grants, "{preflight: 'off'}");
                unchecked.clock.hurry();
                assertThatThrownBy(() -> unchecked.create(VM, inputs), "without %s", missing)
                        .isInstanceOf(Plugin.Failure.class);
            }
        }
    }

    @Test
    void thePreviewSaysWhatStopsAndWhatIsLost() {
        Managed vm = lab.create("vmId: 200, disks: [{interface: 'scsi0', size: 4}, {interface: 'scsi1', size: 20}]");
        String smaller = lab.vm("vmId: 200, started: false, " + DISK);
        assertThat(lab.warnings(vm, smaller))
                .containsExactly(
                        "VM 200 will be stopped, since started is false",
                        "scsi1 will be detached; local-lvm:vm-200-disk-1 (20 GiB) keeps its data as an unused disk until the VM is destroyed");

        vm.up(smaller);
        assertThat(lab.warnings(vm, lab.vm("vmId: 200, clone: {vmId: 9100}")))
                .containsExactly(
                        "replacing the VM destroys local-lvm:vm-200-disk-0 (4 GiB), local-lvm:vm-200-disk-1 (20 GiB)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "clone: {vmId: 9100}, cpu: {type: 'x86-64-v3'}",
                "poolId: 'lab', networkDevices: [{}], cdrom: {fileId: 'nas:iso/a.iso'}, " + DISK
            })
    void twoHundredNewVmsShareTheirLookUpsAndAnUnchangedOneHasNone(String properties) {
        Plugin plugin = cluster.plugin();
        assertThat(lab.during(() -> IntStream.range(0, 200)
                        .parallel()
                        .forEach(i -> plugin.resource(VM, "vm" + i)
                                .preview(lab.vm("vmId: " + (1000 + i) + ", " + properties)))))
                .hasSizeLessThanOrEqualTo(30);
        assertThat(plugin.preflight()).isEmpty();

        Managed vm = lab.create(properties);
        assertThat(lab.during(() -> vm.in(cluster.plugin()).preview(lab.vm(properties))))
                .isEmpty();
    }
}
