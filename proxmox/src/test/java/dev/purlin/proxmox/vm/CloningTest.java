package dev.purlin.proxmox.vm;

import static dev.purlin.proxmox.vm.Lab.converge;
import static dev.purlin.proxmox.vm.Lab.settled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CloningTest extends LabTest {
    private static final String CLONE = "clone: {vmId: 9100}, ";

    @Test
    void aCloneInheritsWhatItsProgramLeavesOut() {
        lab.template(
                9200,
                "scsi0: 'tank:4', ide2: 'tank:cloudinit', ciuser: 'debian', bios: 'ovmf', cores: 2, serial0: 'socket', description: 'Golden', tags: 'base'");
        String inputs =
                vm("clone: {vmId: 9200}, initialization: {datastoreId: 'tank', userAccount: {password: 'a secret'}}");

        Managed vm = cluster.plugin().create(Lab.VM, inputs);

        api.assertHolds(
                lab.path(vm) + "/config",
                "{ide3: '', ciuser: 'debian', cipassword: '**********', bios: 'ovmf', cores: 2, serial0: 'socket', description: 'Golden', tags: 'base'}");
        settled(vm, inputs);
    }

    @Test
    void aDeclaredDefaultWinsOverTheTemplate() {
        Managed vm = lab.create(CLONE + "scsiHardware: 'virtio-scsi-pci', networkDevices: []");
        api.assertHolds(lab.path(vm) + "/config", "{scsihw: 'virtio-scsi-pci', cores: 2, net0: '', description: ''}");

        converge(vm, vm(CLONE + "scsiHardware: 'virtio-scsi-pci', networkDevices: [], cpu: {cores: 1}"));

        assertThat(lab.option(vm, "cores")).isEqualTo("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{interface: 'scsi0', size: 6}, "})
    void addingADiskKeepsTheInheritedOne(String first) {
        Managed vm = lab.create(CLONE + "disks: [" + first + "]");
        String inherited = lab.option(vm, "scsi0");

        converge(vm, vm(CLONE + "disks: [" + first + "{interface: 'scsi3', datastoreId: 'tank', size: 5}]"));

        assertThat(lab.option(vm, "scsi0")).isEqualTo(inherited).contains(first.isEmpty() ? "size=4G" : "size=6G");
        assertThat(lab.option(vm, "scsi3")).startsWith("tank:");
    }

    @Test
    void aDiskSmallerThanTheTemplatesIsRefusedAtPreview() {
        assertThatThrownBy(() ->
                        cluster.plugin().resource(Lab.VM).preview(vm(CLONE + "disks: [{interface: 'scsi0', size: 3}]")))
                .hasMessageContaining("cannot shrink scsi0 from 4 to 3 GiB");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            clone: {vmId: 9100, datastoreId: 'tank'}                                     | true  | tank:vm-100
            clone: {vmId: 9100}, disks: [{interface: 'scsi0', datastoreId: 'tank'}]      | true  | tank:vm-100
            clone: {vmId: 9200, nodeName: 'pve1'}                                        | false | nas:100/
            clone: {vmId: 9200, datastoreId: 'tank'}                                     | true  | tank:vm-100
            clone: {vmId: 9200, full: false}                                             | false | nas:9200/base-9200
            """)
    void clonesAcrossNodes(String properties, boolean migrated, String volume) {
        cluster.notOnHost("it expects the volumes and the nodes of the simulated cluster");
        lab.template(9200, "scsi0: 'nas:4,format=qcow2'");
        String inputs = "{nodeName: 'pve2', " + properties + "}";
        Managed vm = cluster.plugin().resource(Lab.VM);

        assertThat(lab.stepsDuring(() -> vm.up(inputs)).contains("migrate")).isEqualTo(migrated);

        assertThat(lab.node(vm)).isEqualTo("pve2");
        assertThat(lab.option(vm, "scsi0")).startsWith(volume);
        settled(vm, inputs);
    }

    @Test
    void aCloneLandsOnAStorageThatOnlyItsOwnNodeHas() {
        cluster.notOnHost("it expects the volumes and the nodes of the simulated cluster");
        api.post("/storage", "{storage: 'fast', type: 'zfspool', pool: 'fast', content: 'images', nodes: 'pve2'}");
        lab.template(9200, "scsi0: 'local-lvm:4', ide2: 'local-lvm:cloudinit'");
        String inputs = "{nodeName: 'pve2', clone: {vmId: 9200, datastoreId: 'fast'}, initialization: {}}";

        Managed vm = cluster.plugin().create(Lab.VM, inputs);

        assertThat(lab.volume(vm, "scsi0")).startsWith("fast:");
        settled(vm, inputs);
    }

    @Test
    void twentyClonesFromTwoStacksGetDistinctIdsDespiteLockTimeouts() throws Exception {
        lab.outsider(101, "name: 'theirs'");
        lab.outsider(103, "name: 'theirs'");
        cluster.with("PURLIN_RETRY_TIMEOUT", "1m");
        cluster.faults().lockTimeouts("lock-9100|storage", 15);
        cluster.faults()
                .on("POST", ".*/clone")
                .times(5)
                .reply(500, "cfs-lock 'storage-nas' error: got lock request timeout");
        List<Plugin> stacks = List.of(cluster.plugin(), cluster.plugin());
        ExecutorService threads = Executors.newFixedThreadPool(20);
        var clones = new ArrayList<Managed>();
        try {
            for (Future<Managed> clone : threads.invokeAll(IntStream.range(0, 20)
                    .<Callable<Managed>>mapToObj(
                            i -> () -> stacks.get(i % 2).create(Lab.VM, vm(CLONE + "name: 'clone" + i + "'")))
                    .toList())) {
                clones.add(clone.get());
            }
        } finally {
            threads.shutdown();
        }

        assertThat(cluster.requests("POST", ".*/clone")).hasSizeGreaterThanOrEqualTo(40);
        assertThat(clones).extracting(Managed::id).doesNotHaveDuplicates().doesNotContain("101", "103");
        assertThat(lab.guests())
                .hasSize(23)
                .filteredOn(row -> row.path("name").asText().equals("theirs"))
                .hasSize(2);
        assertThat(clones)
                .allMatch(clone ->
                        lab.option(clone, "name").equals(clone.output("name").text()));
    }

    @ParameterizedTest
    @ValueSource(strings = {CLONE, ""})
    void anIdTakenAtTheLastMomentIsLeftToItsWinnerEvenIfTheReplyIsLost(String source) {
        cluster.faults().on("POST", ".*/(clone|qemu)").drop();
        cluster.faults().on("GET", ".*/100/config").run(() -> lab.outsider(100, "name: 'same'"));

        Managed vm = lab.create(source + "name: 'same'");

        assertThat(vm.id()).isEqualTo("101");
        assertThat(cluster.writes()).noneMatch(write -> write.path().contains("/100"));
    }

    @ParameterizedTest
    @ValueSource(strings = {CLONE, ""})
    void aVmWhoseReplyWasLostIsFoundInsteadOfMadeTwice(String source) {
        cluster.faults().on("POST", ".*/(clone|qemu)").afterHandler().drop();

        assertThat(lab.create(source).id()).isEqualTo("100");
        assertThat(lab.guests()).hasSize(2);
    }

    @Test
    void aDeclaredIdThatIsTakenIsNeverAdopted() {
        lab.outsider(200, "name: 'theirs'");
        Managed vm = cluster.plugin().resource(Lab.VM);

        assertThatThrownBy(() -> vm.up(vm(CLONE + "vmId: 200"))).hasMessageContaining("choose another ID");

        assertThat(vm.exists()).isFalse();
    }

    @Test
    void randomIdsStayInTheirRange() {
        lab.provide("vmId: 500, vmId: 502");
        Plugin plugin = cluster.plugin("{randomVmIds: true, randomVmIdStart: 500, randomVmIdEnd: 502}");
        lab.outsider(501, "name: 'theirs'");

        assertThat(Stream.generate(() -> plugin.create(Lab.VM, vm("")).id()).limit(2))
                .containsOnly("500", "502");
        assertThatThrownBy(() -> plugin.create(Lab.VM, vm(""))).hasMessageContaining("widen that range");
    }

    @Test
    void aFailedCloneIsTriedAsOftenAsAsked() {
        cluster.faults().failTask("qmclone", "clone failed: copy failed");
        assertThatThrownBy(() -> lab.create(CLONE)).hasMessageContaining("copy failed");

        cluster.faults().failTask("qmclone", "clone failed: copy failed");
        lab.create("clone: {vmId: 9100, retries: 2}");

        assertThat(lab.guests()).hasSize(2);
    }

    @Test
    void aFailureAfterTheCloneRecordsItAndTheNextRunFinishesIt() {
        String inputs = vm(CLONE + "cpu: {cores: 4}, disks: [{interface: 'scsi0', size: 9}, {interface: 'scsi1'}]");
        cluster.faults().failTask("qmconfig", "no space left");
        Managed vm = cluster.plugin().resource(Lab.VM);
        assertThatThrownBy(() -> vm.up(inputs)).hasMessageContaining("no space left");
        assertThat(vm.id()).isEqualTo("100");

        converge(vm, inputs);

        api.assertHolds(lab.path(vm) + "/config", "{cores: 4, description: ''}");
        assertThat(lab.runs(vm)).isTrue();
    }

    @Test
    void aCloneWhoseTaskCannotBeFollowedIsRecorded() {
        cluster.faults().on("GET", ".*/tasks/.*/status").always().reply(403, "Permission check failed");
        Managed vm = cluster.plugin().resource(Lab.VM);

        assertThatThrownBy(() -> vm.up(vm(CLONE))).hasMessageContaining("may still be running");

        assertThat(vm.id()).isEqualTo("100");
        cluster.faults().clear();
        converge(vm, vm(CLONE));
        api.assertHolds(lab.path(vm) + "/config", "{cores: 2, onboot: 1, description: ''}");
        assertThat(lab.runs(vm)).isTrue();
    }

    @Test
    void aDeleteEndsWithItsTaskThoughTheIdIsReusedAtOnce() {
        Managed vm = lab.create("vmId: 104, started: false");
        cluster.faults().on("GET", ".*qmdestroy.*/status").afterHandler().run(() -> lab.outsider(104, "name: 'next'"));

        vm.destroy();

        api.assertHolds(lab.path(104) + "/config", "{name: 'next'}");
    }

    @Test
    void anotherVmThatGotTheIdIsNeitherAdoptedNorDestroyed() {
        Managed vm = lab.create("vmId: 104");
        lab.edit(vm, "{name: 'renamed'}");
        assertThat(vm.refresh()).isTrue();
        lab.destroy(vm);
        lab.outsider(104, "name: 'next'");

        vm.in(cluster.plugin()).destroy();

        assertThat(vm.refresh()).isFalse();
        api.assertHolds(lab.path(104) + "/config", "{name: 'next'}");
    }

    @Test
    void aVmIsGoneEvenIfItsPrivilegesWentWithIt() {
        Managed vm = lab.create("vmId: 104");
        lab.destroy(vm);
        cluster.faults().on("GET", ".*/104/config").always().reply(403, "Permission check failed (/vms/104, VM.Audit)");

        assertThat(vm.refresh()).isFalse();
    }
}
