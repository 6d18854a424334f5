package dev.purlin.proxmox.guest;

import static dev.purlin.kit.value.Value.Special.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.Cluster;
import dev.purlin.simulator.storage.Storages;
import dev.purlin.simulator.storage.Volume;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DisksAreDataTest {
    @RegisterExtension
    final Cluster cluster = Either.cluster();

    private String volume(Either kind, String key) {
        return Volumes.id(kind.config(cluster, 200).path(key).asText());
    }

    private List<String> foreseen(Managed guest, String inputs) {
        Plugin plugin = cluster.plugin();
        assertThat(guest.in(plugin).preview(inputs).replaces()).isFalse();
        return plugin.warnings();
    }

    @ParameterizedTest
    @EnumSource
    void aDetachedVolumeComesBackIfItStillFits(Either kind) {
        Managed guest = cluster.plugin().create(kind.token, kind.inputs(200, kind.data("size: 2")));
        String data = volume(kind, kind.second);
        guest.up(kind.inputs(200, ""));
        assertThat(guest.refresh()).isTrue();

        assertThat(foreseen(guest, kind.inputs(200, kind.data("size: 1"))))
                .singleElement()
                .asString()
                .contains("gets a new volume; " + data + " (2 GiB)");
        String larger = kind.inputs(200, kind.data("size: 3"));
        assertThat(foreseen(guest, larger))
                .singleElement()
                .asString()
                .endsWith("gets back " + data + " (2 GiB) with its data");
        guest.up(larger);

        assertThat(kind.config(cluster, 200).path(kind.second).asText()).contains(data, "size=3G");
        assertThat(kind.config(cluster, 200).has("unused0")).isFalse();
        assertThat(guest.state().outputs().fields()).doesNotContainKey("detached");
        Either.settled(guest, larger);
    }

    @ParameterizedTest
    @EnumSource
    void oneThatWasDeletedByHandIsNotLookedFor(Either kind) {
        String inputs = kind.inputs(200, kind.data("size: 2"));
        Managed guest = cluster.plugin().create(kind.token, inputs);
        guest.up(kind.inputs(200, ""));
        cluster.api.put(kind.path(200) + "/config", "{delete: 'unused0'}");

        assertThat(foreseen(guest, inputs)).isEmpty();
        guest.up(inputs);
        Either.settled(guest, inputs);
    }

    @Test
    void aRemovalThatIsStillPendingIsCalledOff() {
        Either kind = Either.VM;
        String cold = "hotplug: 'network', rebootAfterUpdate: false, ";
        Managed vm = cluster.plugin().create(kind.token, kind.inputs(200, cold + kind.data("size: 2")));
        String data = volume(kind, "scsi1");

        vm.up(kind.inputs(200, cold));
        vm.up(kind.inputs(200, cold + kind.data("size: 2")));

        assertThat(volume(kind, "scsi1")).isEqualTo(data);
    }

    @ParameterizedTest
    @ValueSource(strings = {"size: 4", "importFrom: 'local:import/os.qcow2'", "fileId: 'local:import/os.qcow2'"})
    void aDiskFollowsItsInterfaceAndTheBootOrderFollowsTheDisk(String content) {
        cluster.simulator()
                .edit(
                        Storages.class,
                        storages -> storages.put(
                                new Volume("pve1", "local", "import/os.qcow2", "import", "qcow2", 1L << 30, 0)));
        Either kind = Either.VM;
        Managed vm =
                cluster.plugin().create(kind.token, kind.inputs(200, "disks: [{interface: 'scsi0', " + content + "}]"));
        String boot = volume(kind, "scsi0");
        String moved = "disks: [{interface: 'virtio0', " + content + "}], ";

        assertThat(foreseen(vm, kind.inputs(200, moved)))
                .hasSize(2)
                .anyMatch(line -> line.contains("will be rebooted"))
                .anyMatch(line -> line.startsWith(boot) && line.endsWith("moves from scsi0 to virtio0 with its data"));
        assertThatThrownBy(() -> vm.preview(kind.inputs(200, moved + "bootOrders: ['net0', 'scsi0']")))
                .hasMessageContaining("names scsi0, whose disk moves to virtio0");
        vm.up(kind.inputs(200, moved));

        assertThat(volume(kind, "virtio0")).isEqualTo(boot);
        cluster.api.assertHolds(kind.path(200) + "/config", "{boot: 'order=virtio0;net0', scsi0: '', unused0: ''}");
        assertThat(kind.runs(cluster, 200)).isTrue();
        Either.settled(vm, kind.inputs(200, moved));
    }

    @ParameterizedTest
    @ValueSource(strings = {"scsi0", "virtio0"})
    void afterAFailureBetweenTheTwoSlotsEitherProgramGetsTheDisk(String slot) {
        Either kind = Either.VM;
        String inputs = kind.inputs(200, "started: false, disks: [{interface: '%s', size: 4}]");
        Managed vm = cluster.plugin().create(kind.token, inputs.formatted("scsi0"));
        String boot = volume(kind, "scsi0");
        cluster.faults().on("POST", ".*/config").reply(500, "storage is busy");
        assertThatThrownBy(() -> vm.up(inputs.formatted("virtio0"))).hasMessageContaining("storage is busy");

        vm.up(inputs.formatted(slot));

        assertThat(volume(kind, slot)).isEqualTo(boot);
    }

    @Test
    void aMountPointFollowsItsPath() {
        Either kind = Either.CONTAINER;
        String inputs = kind.inputs(200, kind.data("size: 2"));
        Managed container = cluster.plugin().create(kind.token, inputs);
        String data = volume(kind, "mp0");
        String moved = inputs.replace("/data", "/srv");

        assertThat(foreseen(container, moved)).contains(data + " (2 GiB) moves from /data to /srv with its data");
        container.up(moved);

        assertThat(kind.config(cluster, 200).path("mp0").asText()).contains(data, "mp=/srv");
        Either.settled(container, moved);
    }

    @ParameterizedTest
    @EnumSource
    void aFullCloneStaysWhileItsSourceIsMadeAnewUnderTheSameId(Either kind) {
        String source = kind.inputs(9000, "template: true, started: false");
        cluster.plugin().create(kind.token, source);
        Value inputs = Props.of("{nodeName: 'pve1', vmId: 200, unprivileged: true, clone: {vmId: 9000}}"
                .replace(kind == Either.VM ? "unprivileged: true," : "\0", ""));
        Managed full = cluster.plugin().resource(kind.token, "full");
        full.up(inputs);
        Managed linked = cluster.plugin().resource(kind.token, "linked");
        Value linking = inputs.with("vmId", new Value.Num(201)).with("clone", Props.of("{vmId: 9000, full: false}"));
        linked.up(linking);
        Value unknown = inputs.with("clone", UNKNOWN).with("nodeName", UNKNOWN);
        assertThat(full.in(cluster.plugin()).preview(unknown).replaces()).isTrue();

        Plugin run = cluster.plugin();
        run.resource(kind.token, "source").preview(source);

        assertThat(full.in(run).preview(unknown).changes()).isEmpty();
        assertThat(linked.in(run).preview(linking.with("clone", UNKNOWN)).replaces())
                .isTrue();
    }
}
