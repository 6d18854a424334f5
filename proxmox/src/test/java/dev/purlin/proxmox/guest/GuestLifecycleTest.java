package dev.purlin.proxmox.guest;

import static dev.purlin.kit.value.Value.Special.NULL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.host.State;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.Cluster;
import dev.purlin.proxmox.Outsider;
import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules that VMs and containers share, where the inherited suite cannot reach them. */
class GuestLifecycleTest {
    private static final String VM = "proxmoxve:index/vmLegacy:VmLegacy";
    private static final String CONTAINER = "proxmoxve:index/containerLegacy:ContainerLegacy";
    private static final String LXC = "/nodes/pve1/lxc";
    private static final String ARCHIVE = "local:vztmpl/os.tar.zst";

    @RegisterExtension
    final Cluster cluster = new Cluster(Simulator.start());

    private final Outsider api = cluster.api;

    @BeforeEach
    void provideTheArchiveAndASecondStorage() {
        api.put("/storage/local", "{content: 'vztmpl,images,rootdir'}");
        api.post(
                "/nodes/pve1/storage/local/download-url",
                "{content: 'vztmpl', filename: 'os.tar.zst', url: 'https://images.test/os.tar.zst'}");
    }

    private static String container(String more) {
        return "{nodeName: 'pve1', vmId: 300, operatingSystem: {templateFileId: '%s'}, disk: {datastoreId: 'local-lvm', size: 2}, %s}"
                .formatted(ARCHIVE, more);
    }

    private JsonNode config() {
        return api.get(LXC + "/300/config");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[]", "[{name: 'eth0'}]"})
    void aStrangersContainerOfTheSameNumberAndNameIsLeftAlone(String cards) {
        Managed ours = cluster.plugin()
                .create(
                        CONTAINER,
                        container("started: false, initialization: {hostname: 'web'}, networkInterfaces: " + cards));
        api.delete(LXC + "/300");
        api.post(LXC, "{vmid: 300, ostemplate: '%s', rootfs: 'local-lvm:1', hostname: 'web'}".formatted(ARCHIVE));

        Plugin later = cluster.plugin();
        ours.in(later).destroy();

        assertThat(config().path("rootfs").asText()).contains("size=1G");
        assertThat(later.warnings()).singleElement().asString().startsWith("container 300 is now another one");
        assertThat(ours.refresh()).isFalse();
    }

    @Test
    void neitherAnEditNorAnEarlierOwnerOfTheNumberMakesAStranger() {
        String inputs = container("started: false, initialization: {hostname: 'web'}");
        cluster.plugin().create(CONTAINER, inputs).destroy();
        Managed bare = cluster.plugin().create(CONTAINER, inputs);
        api.put(LXC + "/300/config", "{hostname: 'renamed'}");
        assertThat(bare.refresh()).isTrue();

        Managed vm = cluster.plugin().create(VM, "{nodeName: 'pve1', vmId: 301, started: false}");
        api.put("/nodes/pve1/qemu/301/config", "{vmgenid: 1, smbios1: 'uuid=%s'}".formatted(UUID.randomUUID()));
        assertThat(vm.refresh()).isTrue();
    }

    @Test
    void stateFromBeforeFingerprintsKeepsItsIdentifiersAndGainsOne() {
        Managed vm = cluster.plugin().create(VM, "{nodeName: 'pve1', vmId: 301, started: false}");
        State state = vm.state();
        Function<String, Managed> formerly = uuid -> vm.withState(new State(
                state.id(),
                state.outputs().with("__purlin", NULL).with("uuids", Records.toValue(List.of(uuid))),
                state.inputs()));
        api.put("/nodes/pve1/qemu/301/config", "{name: 'renamed'}");

        assertThat(formerly.apply(UUID.randomUUID().toString()).refresh()).isFalse();
        assertThat(formerly.apply(api.get("/nodes/pve1/qemu/301/config")
                                .path("vmgenid")
                                .asText())
                        .refresh())
                .isTrue();
        assertThat(vm.output("__purlin.fingerprint"))
                .isEqualTo(state.outputs().get("__purlin").get("fingerprint"));
    }

    @Test
    void anIdThatIsNotKnownYetIsShownAsAReplacement() {
        Managed container = cluster.plugin().create(CONTAINER, container("started: false"));
        assertThat(container
                        .preview(container("started: false, vmId: '$unknown'"))
                        .replaces())
                .isTrue();
    }

    @Test
    void aContainerIsStartedAgainWhenItsUpdateFailsAfterTheStop() {
        Managed container = cluster.plugin().create(CONTAINER, container(""));
        cluster.faults().failTask("move_volume", "copy failed");

        assertThatThrownBy(() -> container.up(container("disk: {datastoreId: 'local', size: 2}")))
                .hasMessageContaining("copy failed");

        assertThat(cluster.requests("POST", ".*/status/shutdown")).hasSize(1);
        api.assertHolds(LXC + "/300/status/current", "{status: 'running'}");
    }

    @ParameterizedTest
    @CsvSource({"resize, local-lvm, 3", "move_volume, local, 2"})
    void anEditBeforeAContainersVolumeChangesIsNoticed(String call, String storage, int size) {
        Managed container = cluster.plugin().create(CONTAINER, container("started: false"));
        cluster.faults()
                .on("PUT|POST", ".*/" + call)
                .run(() -> api.put(LXC + "/300/resize", "{disk: 'rootfs', size: '5G'}"));
        String changed = container("started: false, disk: {datastoreId: '%s', size: %d}".formatted(storage, size));

        Throwable unused = catchThrowable(() -> container.up(changed));

        assertThat(cluster.requests("PUT|POST", ".*/" + call))
                .isNotEmpty()
                .noneMatch(sent -> sent.parameter("digest").isEmpty());
        assertThat(config().path("rootfs").asText()).contains("size=5G");
    }

    @Test
    void aBridgeThatWasRefusedButWrittenIsPutBack() {
        String inputs = container("started: false, networkInterfaces: [{name: 'eth0', bridge: '%s'}]");
        Managed container = cluster.plugin("{preflight: 'off'}").create(CONTAINER, inputs.formatted("vmbr0"));

        assertThatThrownBy(() -> container.up(inputs.formatted("vmbrO"))).hasMessageContaining("vmbrO");
        assertThat(config().path("net0").asText()).contains("vmbrO");
        assertThat(container.output("networkInterfaces[0].bridge").text()).isEqualTo("vmbrO");

        container.up(inputs.formatted("vmbr0"));
        assertThat(config().path("net0").asText()).contains("vmbr0");
    }

    @Test
    void aMisspeltStorageStopsTheUpdateBeforeADiskIsDetached() {
        Managed vm =
                cluster.plugin().create(VM, "{nodeName: 'pve1', disks: [{interface: 'scsi0'}, {interface: 'scsi1'}]}");
        State before = vm.state();
        int writes = cluster.writes().size();

        assertThatThrownBy(() -> vm.up("{nodeName: 'pve1', disks: [{interface: 'scsi0', datastoreId: 'tnak'}]}"))
                .hasMessageContainingAll("disks[0]", "tnak");

        assertThat(cluster.writes()).hasSize(writes);
        assertThat(vm.state()).isEqualTo(before);
    }

    @Test
    void aDiskThatAFailedUpdateDetachedShowsAsAChange() {
        String both = "{nodeName: 'pve1', disks: [{interface: 'scsi0'}, {interface: 'scsi1'}]}";
        Managed vm = cluster.plugin().create(VM, both);
        cluster.faults().failTask("qmmove", "copy failed");

        assertThatThrownBy(() -> vm.up("{nodeName: 'pve1', disks: [{interface: 'scsi0', datastoreId: 'local'}]}"))
                .hasMessageContaining("copy failed");

        assertThat(vm.preview(both).changes()).isEqualTo(Map.of("disks[1]", "ADD"));
    }

    @Test
    void aRenamedVmIsToldOfAliasesBeforeAnotherId() {
        String inputs = "{nodeName: 'pve1', vmId: 301, started: false}";
        Plugin plugin = cluster.plugin();
        plugin.create(VM, inputs);
        for (Plugin run : List.of(plugin, cluster.plugin())) {
            assertThatThrownBy(() -> run.resource(VM, "renamed").up(inputs))
                    .hasMessageMatching(".*already exists.*aliases.*another ID.*");
        }
    }

    @Test
    void theClustersListIsReadOnceForManyGuests() {
        Plugin creating = cluster.plugin();
        List<Managed> vms = IntStream.range(0, 30)
                .mapToObj(i -> creating.resource(VM, "vm" + i))
                .toList();
        vms.forEach(vm -> vm.up("{nodeName: 'pve1', started: false}"));
        assertThat(cluster.requests("GET", "/cluster/resources")).hasSize(1);

        Plugin refreshing = cluster.plugin();
        assertThat(vms).allMatch(vm -> vm.in(refreshing).refresh());
        assertThat(cluster.requests("GET", "/cluster/resources")).hasSize(2);
    }
}
