package dev.purlin.proxmox.vm;

import static dev.purlin.proxmox.vm.Lab.converge;
import static dev.purlin.proxmox.vm.Lab.settled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.proxmox.ssh.OpenSsh;
import dev.purlin.simulator.Exchange;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Step;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DisksTest extends LabTest {
    private static final String ROOT = "{interface: 'scsi0', datastoreId: 'tank', size: 12}";

    private static String disks(String... disks) {
        return "disks: [" + String.join(", ", disks) + "]";
    }

    private String root(String more) {
        return vm(disks(ROOT.replace("}", ", " + more + "}")));
    }

    /** The volume of another VM. */
    private String lend() {
        lab.outsider(990, "scsi0: 'tank:3'");
        return api.get(lab.path(990) + "/config").path("scsi0").asText().replaceFirst(",.*", "");
    }

    @Test
    void anUnsetSpeedEqualsZero() {
        Managed vm = lab.create(disks(ROOT));
        settled(vm, root("speed: {}"));
        settled(vm, root("speed: {read: 0}"));

        List<Exchange> writes = lab.writesDuring(() -> converge(vm, root("speed: {read: 40}")));

        assertThat(writes)
                .singleElement()
                .satisfies(write -> assertThat(write.parameter("scsi0"))
                        .isEqualTo(lab.volume(vm, "scsi0") + ",size=12G,mbps_rd=40"));
    }

    @Test
    void disksAreMatchedByInterface() {
        String data = "{interface: 'virtio1', size: 40}";
        Managed vm = lab.create(disks(data, ROOT));
        vm.refresh();

        assertThat(lab.writesDuring(() ->
                        assertThat(vm.up(vm(disks(ROOT, data))).changes()).isEmpty()))
                .isEmpty();
    }

    @Test
    void aRemovedDiskIsDetachedAndALaterOneIsNew() {
        Managed vm = lab.create(disks(ROOT, "{interface: 'scsi3', datastoreId: 'tank', size: 5}"));
        String root = lab.volume(vm, "scsi0");
        String removed = lab.volume(vm, "scsi3");
        assertThat(lab.warnings(vm, vm(disks(ROOT))))
                .singleElement()
                .asString()
                .contains("scsi3 will be detached; " + removed + " (5 GiB) keeps its data");

        converge(vm, vm(disks(ROOT)));
        api.assertHolds(lab.path(vm) + "/config", "{scsi3: '', unused0: '" + removed + "'}");
        converge(vm, vm(disks(ROOT, "{interface: 'scsi3', datastoreId: 'tank', size: 3}")));

        assertThat(lab.volume(vm, "scsi0")).isEqualTo(root);
        assertThat(lab.option(vm, "scsi3")).doesNotContain(removed).contains("size=3G");
    }

    @Test
    void aDiskThatAnotherToolAttachedIsLeftAlone() {
        Managed vm = lab.create(disks(ROOT));
        api.post(lab.path(vm) + "/config", "{scsi9: 'tank:1'}");

        settled(vm, vm(disks(ROOT)));
        converge(vm, root("backup: false"));

        assertThat(lab.option(vm, "scsi9")).startsWith("tank:");
    }

    @Test
    void anImageIsImportedOnce() {
        String inputs = root("importFrom: 'nas:import/os.qcow2'");
        Managed vm = cluster.plugin().create(Lab.VM, inputs);
        String volume = lab.volume(vm, "scsi0");
        assertThat(lab.option(vm, "scsi0")).contains("size=12G");
        assertThat(lab.option(vm, "boot")).isEqualTo("order=scsi0");

        List<Exchange> writes = lab.writesDuring(() -> converge(vm, inputs.replace("size", "discard: 'on', size")));

        assertThat(writes.get(0).parameter("scsi0"))
                .startsWith(volume)
                .contains("discard=on")
                .doesNotContain("import-from");
        assertThat(lab.volumes())
                .filteredOn(name -> name.contains("vm-" + vm.id() + "-"))
                .containsExactly(volume);
    }

    @Test
    void aDiskWhoseImportFailedAtFirstIsStillBootedFrom() {
        String inputs = root("importFrom: 'nas:import/os.qcow2'");
        cluster.faults().failTask("qmconfig", "no space left");
        Managed vm = cluster.plugin().resource(Lab.VM);
        assertThatThrownBy(() -> vm.up(inputs)).hasMessageContaining("no space left");

        converge(vm, inputs);

        assertThat(lab.option(vm, "boot")).isEqualTo("order=scsi0");
    }

    @Test
    void anImageLargerThanItsDiskLeavesTheVmInTheState() {
        Managed vm = cluster.plugin().resource(Lab.VM);
        String inputs = vm("disks: [{interface: 'scsi0', importFrom: 'nas:import/os.qcow2', size: 1}]");

        assertThatThrownBy(() -> vm.up(inputs)).hasMessageContaining("cannot shrink scsi0 from 2 to 1 GiB");

        assertThat(vm.id()).isEqualTo("100");
        converge(vm, inputs.replace("size: 1", "size: 3"));
        assertThat(lab.runs(vm)).isTrue();
        assertThat(lab.volumes())
                .filteredOn(name -> name.contains("vm-" + vm.id() + "-"))
                .hasSize(1);
    }

    @Test
    void rootImportsAnImageStoredAsAnIsoByItsPath() {
        Managed vm = cluster.pluginAsRoot().create(Lab.VM, root("fileId: 'nas:iso/os.img'"));

        assertThat(cluster.requests("POST", ".*/config").get(0).parameter("scsi0"))
                .containsPattern("import-from=/.*nas/template/iso/os.img");
        settled(vm, root("fileId: 'nas:iso/os.img'"));
        assertThat(vm.preview(root("fileId: 'nas:iso/a.iso'")).replaces()).isTrue();
    }

    @Test
    void anyoneElseImportsItOverSsh() {
        cluster.notOnHost("needs the simulator");
        String inputs = root("fileId: 'nas:iso/os.img'");
        assertThatThrownBy(() -> cluster.plugin().resource(Lab.VM).preview(inputs))
                .hasMessageContaining("disks[0] is filled from nas:iso/os.img, which needs SSH");

        try (OpenSsh node = OpenSsh.start()) {
            node.environment().forEach(cluster::with);
            node.directory("out");
            node.program("qm", "echo \"$@\" > out/qm");
            // The script cannot reach the simulator, so its words are passed on before the provider looks again.
            cluster.faults().on("GET", ".*/100/config").skip(1).run(() -> {
                String[] words = node.read("out/qm").strip().split(" ", -1);
                assertThat(words).startsWith("set", "100", "--scsi0");
                api.call("POST", lab.path(100) + "/config", Map.of("scsi0", words[3]));
            });

            Managed vm = cluster.plugin("{ssh: " + node.settings() + "}").create(Lab.VM, inputs);

            assertThat(cluster.requests("POST", ".*/config"))
                    .allMatch(write -> write.parameter("scsi0").isEmpty());
            assertThat(lab.option(vm, "scsi0")).startsWith("tank:").contains("size=12G");
        }
    }

    @Test
    void growsAndMovesWithoutARebootAndRefusesToShrink() {
        Managed vm = lab.create(disks(ROOT));
        String moved =
                vm(disks("{interface: 'scsi0', datastoreId: 'nas', fileFormat: 'qcow2', size: 20, backup: false}"));
        assertThat(lab.warnings(vm, moved))
                .containsExactly(
                        "scsi0 will be copied to nas, and " + lab.volume(vm, "scsi0") + " (12 GiB) then destroyed");

        assertThat(lab.stepsDuring(() -> converge(vm, moved))).containsExactly("move_disk", "resize", "config");

        assertThat(lab.option(vm, "scsi0"))
                .matches("nas:\\d+/vm-\\d+-disk-0.qcow2,.*")
                .contains("size=20G", "backup=0");
        assertThatThrownBy(() -> vm.preview(moved.replace("20", "19")))
                .hasMessageContaining("disks[0] cannot shrink scsi0 from 20 to 19 GiB");
        converge(vm, vm(disks("{interface: 'scsi0', datastoreId: 'tank'}")));
        assertThat(lab.option(vm, "scsi0")).startsWith("tank:").contains("size=20G");
    }

    @Test
    void aVmdkDiskGrowsOnlyInAnotherFormat() {
        String disk = "{interface: 'scsi0', datastoreId: 'nas', fileFormat: '%s', size: %d}";
        Managed vm = lab.create("started: false, " + disks(disk.formatted("vmdk", 1)));

        assertThatThrownBy(() -> vm.up(vm("started: false, " + disks(disk.formatted("vmdk", 2)))))
                .hasMessageContaining("disks would grow scsi0 as a vmdk");

        converge(vm, vm("started: false, " + disks(disk.formatted("qcow2", 2))));
        assertThat(lab.option(vm, "scsi0")).contains(".qcow2", "size=2G");
    }

    @Test
    void secureNestedPagingTakesNoEfiDisk() {
        assertThatThrownBy(() -> cluster.pluginAsRoot()
                        .create(Lab.VM, vm("started: false, amdSev: {type: 'snp'}, efiDisk: {datastoreId: 'tank'}")))
                .hasMessageContaining("does not require an EFI disk");
    }

    @Test
    void aDiskGrownOutsideDoesNotBlockOtherChanges() {
        Managed vm = lab.create(disks(ROOT));
        api.put(lab.path(vm) + "/resize", "{disk: 'scsi0', size: '30G'}");

        vm.up(root("backup: false"));

        assertThat(lab.option(vm, "scsi0")).contains("size=30G", "backup=0");
    }

    @Test
    void aDiskWithAPendingChangeIsNotMovedUnderIt() {
        String pending = "rebootAfterUpdate: false, " + disks(ROOT.replace("}", ", cache: 'unsafe'}"));
        Managed vm = lab.create("rebootAfterUpdate: false, " + disks(ROOT));
        vm.up(vm(pending));
        String moved = vm(pending.replace("tank", "nas"));

        assertThatThrownBy(() -> vm.up(moved))
                .hasMessageContaining("cannot have disks (scsi0) changed while VM " + vm.id() + " runs");
        converge(vm, moved.replace("false", "true"));

        assertThat(lab.option(vm, "scsi0")).startsWith("nas:").contains("cache=unsafe");
        assertThat(lab.runs(vm)).isTrue();
    }

    @Test
    void aVolumeOfAnotherVmOutlivesThisOne() {
        String volume = lend();
        String inputs = vm("vmId: 310, "
                + disks(
                        ROOT,
                        "{interface: 'scsi1', datastoreId: 'tank', pathInDatastore: '"
                                + volume.substring("tank:".length()) + "'}"));
        Managed vm = cluster.plugin().create(Lab.VM, inputs);
        assertThat(lab.volume(vm, "scsi1")).isEqualTo(volume);
        settled(vm, inputs);
        assertThat(lab.warnings(vm, inputs.replace("990", "310").replace("disk-0", "disk-7")))
                .anyMatch(text -> text.matches(".*vm-310-disk-7.*, which bears the VM's own ID.*"));

        vm.destroy();

        assertThat(lab.volumes()).contains(volume).noneMatch(name -> name.contains("vm-310-"));
    }

    @Test
    void aVmIsRestartedToSeeThatABorrowedVolumeHasGrown() {
        String volume = lend();
        String inputs = disks("{interface: 'scsi1', datastoreId: 'tank', pathInDatastore: '"
                + volume.substring("tank:".length()) + "', size: 3}");
        String grown = vm(inputs.replace("size: 3", "size: 5"));
        Managed vm = lab.create(inputs);
        assertThat(lab.warnings(vm, grown))
                .containsExactly("VM " + vm.id() + " will be rebooted to change disks (scsi1)");
        assertThat(lab.stepsDuring(() ->
                        assertThatThrownBy(() -> vm.up(grown)).hasMessageContaining("grow it on the VM that owns it")))
                .doesNotContain("shutdown");
        api.put(lab.path(990) + "/resize", "{disk: 'scsi0', size: '5G'}");

        assertThat(lab.stepsDuring(() -> converge(vm, grown))).containsExactly("config", "shutdown", "start");

        assertThat(lab.option(vm, "scsi1")).isEqualTo(volume + ",size=5G");
    }

    @Test
    void thePreviewSaysThatAnotherImageChangesNothing() {
        Managed vm = lab.create(disks(ROOT.replace("}", ", importFrom: 'nas:import/os.qcow2'}")));

        assertThat(lab.warnings(vm, root("importFrom: 'nas:import/new.qcow2'")))
                .singleElement()
                .asString()
                .contains("disks[0] keeps its content", "pulumi up --replace");
        assertThat(lab.warnings(vm, root("importFrom: 'nas:import/os.qcow2', backup: false")))
                .isEmpty();
        assertThat(lab.warnings(
                        cluster.plugin().resource(Lab.VM),
                        vm("clone: {vmId: 9100}, disks: [{interface: 'scsi0', importFrom: 'nas:import/os.qcow2'}]")))
                .singleElement()
                .asString()
                .contains("its image is not used");
    }

    @Test
    void aPathOnTheHostNeedsRoot() {
        cluster.notOnHost("it would hand a device of the host to a VM");
        String inputs =
                vm("disks: [{interface: 'scsi2', datastoreId: '', pathInDatastore: '/dev/disk/by-id/example'}]");

        assertThatThrownBy(() -> cluster.plugin().create(Lab.VM, inputs))
                .hasMessageContaining("only for root@pam logged in with a password");
        assertThat(cluster.writes()).isEmpty();

        Managed vm = cluster.pluginAsRoot().create(Lab.VM, inputs);
        assertThat(lab.volume(vm, "scsi2")).isEqualTo("/dev/disk/by-id/example");
        settled(vm, inputs);
    }

    @Test
    void aReplacementNamesTheVolumesThatItDestroys() {
        Managed vm = lab.create("vmId: 310, efiDisk: {}, " + disks(ROOT));

        assertThat(lab.warnings(vm, vm("vmId: 311, efiDisk: {}, " + disks(ROOT))))
                .containsExactly("replacing the VM destroys " + lab.volume(vm, "efidisk0") + " (0.1 MiB), "
                        + lab.volume(vm, "scsi0") + " (12 GiB)");
        assertThat(vm.preview("{nodeName: 'pve2', vmId: 310}").op()).isEqualTo(Step.Op.DELETE_THEN_REPLACE);
    }

    @Test
    void firmwareVolumesMoveAndAreRenewedWithoutLosingTheOldOnes() {
        Managed vm = lab.create("bios: 'ovmf', efiDisk: {}, tpmState: {}");
        converge(vm, vm("bios: 'ovmf', efiDisk: {datastoreId: 'tank'}, tpmState: {datastoreId: 'tank'}"));
        String variables = lab.volume(vm, "efidisk0");
        assertThat(lab.option(vm, "tpmstate0")).startsWith("tank:");

        converge(vm, vm("bios: 'ovmf', efiDisk: {datastoreId: 'tank', type: '4m'}, tpmState: {datastoreId: 'tank'}"));

        assertThat(lab.option(vm, "efidisk0")).contains("efitype=4m").doesNotContain(variables);
        assertThat(lab.option(vm, "unused0")).isEqualTo(variables);
        assertThat(lab.runs(vm)).isTrue();
    }

    @Test
    void aDiskThatWasDetachedComesBackAndFollowsItsInterface() {
        String disk = "started: false, disks: [{interface: '%s', size: 1}]";
        Managed vm = lab.create(disk.formatted("scsi0"));
        String volume = lab.volume(vm, "scsi0");

        converge(vm, vm(disk.formatted("virtio0")));
        assertThat(lab.option(vm, "boot")).isEqualTo("order=virtio0");
        converge(vm, vm("started: false, disks: []"));
        converge(vm, vm(disk.formatted("virtio0")));

        assertThat(lab.volume(vm, "virtio0")).isEqualTo(volume);
    }
}
