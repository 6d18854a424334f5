package dev.purlin.proxmox.vm;

import static dev.purlin.proxmox.vm.Lab.converge;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Scenario;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClonedVmTest extends ProxmoxSuite {
    static final String TOKEN = "proxmoxve:cloned/vm:Vm";

    private final Lab lab = Lab.in(cluster);

    @Override
    protected Scenario scenario(String unique) {
        return new Scenario(TOKEN, lab.onNode("name: '" + unique + """
                        ', clone: {sourceVmId: 9100}, started: false, cpu: {cores: 4}, memory: {size: 2048},
                        disk: {scsi0: {sizeGb: 6, discard: 'on'}}, network: {net0: {tag: 7}}
                        """))
                .storedAs(vm -> {
                    api.assertHolds(lab.path(vm) + "/config", "{cores: 4, memory: 2048, scsihw: 'virtio-scsi-single'}");
                    assertThat(lab.option(vm, "scsi0")).contains("size=6G", "discard=on");
                    assertThat(lab.option(vm, "net0")).contains("bridge=vmbr0", "tag=7");
                })
                .updating(
                        "{started: true, cpu: {cores: 1}, disk: {scsi0: {sizeGb: 7, datastoreId: 'tank'}, scsi1: {datastoreId: 'tank', sizeGb: 1}}}")
                .removing("cpu", "memory", "disk", "network")
                .replacing("{clone: {sourceVmId: 9100, full: false}}")
                .drifting(vm -> lab.edit(vm, "{cores: 3}"))
                .deletedBy(lab::destroy)
                .unreadable("disk", "network")
                .failing("{cpu: {cores: 1}}");
    }

    @Test
    void removesOnlyWhatDeleteNames() {
        String clone = "clone: {sourceVmId: 9100, poolId: 'lab'}, ";
        Managed vm = cluster.plugin()
                .create(
                        TOKEN,
                        lab.onNode(clone + "started: false, cpu: {cores: 4}, network: {net1: {bridge: 'vmbr0'}}"));
        String volume = lab.volume(vm, "scsi0");

        converge(vm, lab.onNode(clone + "started: false, delete: {disks: ['scsi0'], networks: ['net0']}"));

        api.assertHolds(lab.path(vm) + "/config", "{cores: 4, net0: '', scsi0: '', unused0: '" + volume + "'}");
        assertThat(lab.option(vm, "net1")).startsWith("virtio=");
        assertThat(api.get("/pools/lab").path("members")).hasSize(1);
    }

    @Test
    void passesOnHowToClone() {
        cluster.faults().on("POST", ".*/clone").reply(500, "snapshot 'clean' does not exist");

        assertThatThrownBy(
                        () -> cluster.plugin()
                                .create(
                                        "proxmoxve:VM/clonedVirtualMachine:ClonedVirtualMachine",
                                        lab.onNode(
                                                "vmId: '400', clone: {sourceVmId: 9100, targetDatastore: 'nas', targetFormat: 'vmdk', snapshotName: 'clean', bandwidthLimit: 9}")))
                .hasMessageContaining("snapshot 'clean' does not exist");

        assertThat(Stream.of("newid", "storage", "format", "snapname", "bwlimit")
                        .map(cluster.lastWrite()::parameter))
                .containsExactly("400", "nas", "vmdk", "clean", "9");
    }

    @Test
    void refusesANewDiskWithoutAStorage() {
        assertThatThrownBy(() -> cluster.plugin()
                        .resource(TOKEN)
                        .preview(lab.onNode("clone: {sourceVmId: 9100}, disk: {scsi1: {sizeGb: 1}}")))
                .hasMessageContaining("disk.scsi1 is a new volume, so it needs a datastoreId");
    }
}
