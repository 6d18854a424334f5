package dev.purlin.proxmox.volume;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.proxmox.ProxmoxFill;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.proxmox.guest.Backup;
import dev.purlin.proxmox.guest.Restoration;
import dev.purlin.proxmox.ssh.OpenSsh;
import dev.purlin.simulator.storage.Storages;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class VolumeTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:index/volume:Volume";
    private static final String VM = "proxmoxve:index/vmLegacy:VmLegacy";

    private final String storage = cluster.storage("images");
    private final String content = "/nodes/" + cluster.node() + "/storage/" + storage + "/content/";

    private String inputs(String name, int size) {
        return "{nodeName: '%s', datastoreId: '%s', name: '%s', size: %d}"
                .formatted(cluster.node(), storage, name, size);
    }

    private long gibibytes(Managed volume) {
        return api.get(content + volume.output("volumeId").text()).path("size").asLong() >> 30;
    }

    @Override
    protected Scenario scenario(String name) {
        return new Scenario(TOKEN, inputs(name, 1))
                .storedAs(volume -> assertThat(gibibytes(volume)).isOne())
                .updating("{size: 2}")
                .replacing("{name: '%s-2'}".formatted(name))
                .deletedBy(
                        volume -> api.delete(content + volume.output("volumeId").text()))
                .without("it has no optional property that changes in place", Scenario.Part.REMOVAL)
                .without(
                        "its size is all that changes, and never goes back",
                        Scenario.Part.DRIFT,
                        Scenario.Part.EDIT_THAT_STAYS,
                        Scenario.Part.EDIT_THAT_STOPS,
                        Scenario.Part.FAILED_UPDATE);
    }

    @Test
    void noInputIsDropped() {
        api.post(
                "/storage",
                "{storage: 'files', type: 'dir', path: '/var/tmp/purlin-files', content: 'images', preallocation: 'off'}");
        ProxmoxFill.of(cluster, TOKEN)
                .with(
                        "{nodeName: '%s', datastoreId: 'files', name: 'data{n}', size: '{n}', ownerId: '7040{n}', fileFormat: 'qcow2'}"
                                .formatted(cluster.node()))
                .named("{ownerId: 'vmid', fileFormat: 'format'}")
                .sentAs("size", size -> size + "G")
                .unsent("they are in the path and the file's name", "nodeName", "datastoreId", "name")
                .verify();
    }

    @Test
    void itGrowsUnderARunningVmAndOutlivesIt() {
        Plugin plugin = cluster.plugin();
        Managed volume = plugin.create(TOKEN, inputs("data", 1));
        String attached =
                "{nodeName: '%s', started: %s, disks: [{interface: 'scsi1', datastoreId: '%s', pathInDatastore: '%s', size: %%d}]}"
                        .formatted(
                                cluster.node(),
                                !cluster.isHost(),
                                storage,
                                volume.output("pathInDatastore").text());
        Managed vm = plugin.create(VM, attached.formatted(1));
        int writes = cluster.writes().size();

        volume.up(inputs("data", 3));
        vm.up(attached.formatted(3));

        assertThat(cluster.writes().stream().skip(writes))
                .singleElement()
                .matches(write -> write.path().endsWith(vm.id() + "/resize"));
        assertThatThrownBy(() -> volume.preview(inputs("data", 2))).hasMessageContaining("cannot shrink");
        assertThatThrownBy(volume::destroy).hasMessageContaining("still attached to VM " + vm.id() + " as scsi1");
        vm.destroy();
        assertThat(gibibytes(volume)).isEqualTo(3);
    }

    @Test
    void itIsBackedUpBeforeItIsDestroyedAndAHolderThatWasLeftIsClearedAway() {
        cluster.notOnHost("it leaves a protected backup");
        Managed volume = cluster.plugin("{safetyBackup: 'local'}").create(TOKEN, inputs("data", 2));
        api.post(
                "/nodes/pve1/qemu",
                "{vmid: %d, name: 'purlin-volume-holder', scsi0: '%s'}"
                        .formatted(Holder.ID, volume.output("volumeId").text()));
        cluster.faults().failTask("vzdump", "job errors");
        assertThatThrownBy(volume::destroy).hasMessageContaining("nothing is destroyed");
        assertThat(gibibytes(volume)).isEqualTo(2);

        volume.destroy();

        assertThat(api.get("/nodes/pve1/qemu")).isEmpty();
        Restoration.of(
                        cluster.client(),
                        "pve1",
                        Backup.all(cluster.client(), Optional.empty()).get(0).fileId())
                .orElseThrow()
                .to(200, "", Optional.empty(), false);
        assertThat(api.get("/nodes/pve1/qemu/200/config").path("scsi0").asText())
                .endsWith("size=2G");
    }

    @Test
    void aDatasetServesAContainerAndGrowsOverSsh() {
        cluster.simulator().edit(Storages.class, storages -> {
            storages.config().put("tank", (ObjectNode)
                    Props.json("{type: 'zfspool', pool: 'rpool/data', content: 'images,rootdir'}"));
            storages.put(new dev.purlin.simulator.storage.Volume(
                    "pve1", "local", "vztmpl/a.tar.zst", "vztmpl", "tzst", 1, 0));
        });
        String dataset = "{nodeName: 'pve1', datastoreId: 'tank', name: 'data', fileFormat: 'subvol', size: %d}";
        try (OpenSsh node = OpenSsh.start()) {
            node.program("zfs", "echo \"$@\" > zfs.log");
            node.environment().forEach(cluster::with);
            Plugin plugin = cluster.plugin("{ssh: " + node.settings() + "}");
            Managed volume = plugin.create(TOKEN, dataset.formatted(1));
            Managed container = plugin.create(
                    "proxmoxve:index/containerLegacy:ContainerLegacy",
                    "{nodeName: 'pve1', operatingSystem: {templateFileId: 'local:vztmpl/a.tar.zst'}, disk: {datastoreId: 'tank'}, mountPoints: [{path: '/data', volume: '%s'}]}"
                            .formatted(volume.output("volumeId").text()));

            volume.up(dataset.formatted(5));
            container.destroy();

            assertThat(node.read("zfs.log")).isEqualTo("set refquota=5G rpool/data/subvol-999999999-data\n");
            assertThat(plugin.list(TOKEN)).containsExactly(volume.id());
        }
    }
}
