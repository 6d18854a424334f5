package dev.purlin.proxmox.vm;

import static dev.purlin.proxmox.vm.Lab.converge;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.kit.host.State;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.kit.value.Value;
import dev.purlin.simulator.Exchange;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Props;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class CloudInitTest extends LabTest {
    private String user(String password, String... keys) {
        return vm("initialization: {userAccount: {username: 'ops', password: '" + password + "', keys: ["
                + Arrays.stream(keys)
                        .map(comment -> Props.quote(Lab.KEY + comment + "\n"))
                        .collect(Collectors.joining(", "))
                + "]}}");
    }

    @Test
    void aSecondKeyIsAddedInPlaceAndThePasswordIsSentOnlyWhenItChanges() {
        Managed vm = cluster.plugin().create(Lab.VM, user("first secret", "a+b@c"));
        assertThat(cluster.requests("POST", ".*/qemu").get(0).parameter("cipassword"))
                .isEqualTo("first secret");
        assertThat(lab.warnings(vm, user("first secret", "a+b@c", "50% ü")))
                .containsExactly("VM " + vm.id() + " will be rebooted to change initialization.userAccount.keys");

        List<Exchange> writes = lab.writesDuring(() -> converge(vm, user("first secret", "a+b@c", "50% ü")));

        assertThat(writes.get(0).parameters().fieldNames()).toIterable().containsOnly("sshkeys", "digest");
        assertThat(URLDecoder.decode(lab.option(vm, "sshkeys"), UTF_8))
                .isEqualTo(Lab.KEY + "a+b@c\n" + Lab.KEY + "50% ü");
        assertThat(vm.output("initialization.userAccount.password")).isInstanceOf(Value.Hidden.class);
        assertThat(lab.writesDuring(() -> converge(vm, user("second secret", "a+b@c", "50% ü")))
                        .get(0)
                        .parameter("cipassword"))
                .isEqualTo("second secret");
    }

    @Test
    void theMaskInOlderStateIsNoDifference() {
        Managed vm = cluster.plugin().create(Lab.VM, user("first secret", "a"));
        State state = vm.state();
        Value masked = Props.of("{initialization: {userAccount: {password: '**********'}}}");
        Value outputs = PropertyPath.parse("initialization.userAccount.password")
                .copy(masked, state.outputs().plain());

        vm.withState(new State(state.id(), outputs, state.inputs()));

        assertThat(vm.preview(user("first secret", "a")).changes()).containsOnlyKeys();
    }

    @Test
    void neitherAnotherSnippetNorDroppingTheBlockReplacesTheVm() {
        Managed vm = lab.create(
                "initialization: {userDataFileId: 'nas:snippets/a.yaml', ipConfigs: [{ipv4: {address: 'dhcp'}}]}");
        assertThat(vm.preview(vm("initialization: {userDataFileId: '$unknown'}"))
                        .replaces())
                .isFalse();
        converge(
                vm,
                vm("initialization: {userDataFileId: 'nas:snippets/b.yaml', ipConfigs: [{ipv4: {address: 'dhcp'}}]}"));
        assertThat(lab.option(vm, "cicustom")).isEqualTo("user=nas:snippets/b.yaml");
        assertThat(lab.warnings(vm, vm("")))
                .contains("the cloud-init volume local-lvm:vm-100-cloudinit will be destroyed");

        converge(vm, vm(""));

        api.assertHolds(lab.path(vm) + "/config", "{ide2: '', cicustom: '', ipconfig0: ''}");
        assertThat(lab.volumes()).doesNotContain("local-lvm:vm-100-cloudinit");
        assertThat(lab.pending(vm)).isEmpty();
    }

    @Test
    void theDriveFollowsItsStorageAndSlot() {
        Managed vm = lab.create("initialization: {datastoreId: 'nas'}");

        converge(vm, vm("initialization: {datastoreId: 'tank'}"));
        converge(vm, vm("initialization: {datastoreId: 'tank', interface: 'scsi5'}"));

        assertThat(lab.volume(vm, "scsi5")).startsWith("tank:").contains("-cloudinit");
        assertThat(lab.volumes()).filteredOn(name -> name.contains("cloudinit")).hasSize(1);
        assertThat(lab.runs(vm)).isTrue();
    }

    @Test
    void theDriveNeverTakesTheSlotOfADisk() {
        Managed vm = lab.create("disks: [{interface: 'ide2'}]");

        converge(vm, vm("disks: [{interface: 'ide2'}], initialization: {}"));

        assertThat(lab.volume(vm, "ide2")).startsWith("local-lvm:").contains("-disk-0");
        assertThatThrownBy(
                        () -> vm.preview(vm("disks: [{interface: 'ide2'}, {interface: 'ide0'}], initialization: {}")))
                .hasMessageContaining("disks[1] and initialization are both in ide0");
    }

    @Test
    void withoutARebootTheDriveIsWrittenAgain() {
        Managed vm = lab.create("rebootAfterUpdate: false, initialization: {}");

        assertThat(lab.stepsDuring(() ->
                        converge(vm, vm("rebootAfterUpdate: false, initialization: {dns: {domain: 'example.com'}}"))))
                .containsExactly("config", "cloudinit");
    }
}
