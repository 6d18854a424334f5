package dev.purlin.proxmox.vm;

import static dev.purlin.proxmox.vm.Lab.settled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Props;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Text as programs really give it. */
class TextsTest extends LabTest {
    @ParameterizedTest
    @ValueSource(strings = {Lab.VM, VmTest.TOKEN, ClonedVmTest.TOKEN})
    void anEmptyTagIsNoTag(String token) {
        lab.template(9200, "tags: 'base'");
        String inputs = lab.onNode("tags: [''], "
                + (token.equals(ClonedVmTest.TOKEN)
                        ? "started: false, clone: {sourceVmId: 9200}"
                        : token.equals(Lab.VM) ? "started: false" : ""));

        Managed vm = cluster.plugin().create(token, inputs);

        assertThat(lab.option(vm, "tags")).isBlank();
        settled(vm, inputs);
    }

    @Test
    void keysMayComeFromFilesWithAByteOrderMark() {
        String file = Props.quote("\uFEFF" + Lab.KEY + "ada\r\n");
        String inputs = "started: false, initialization: {datastoreId: 'tank', userAccount: {keys: [" + file + ", "
                + file.replace("ada", "bob") + "]}}";

        Managed vm = lab.create(inputs);

        assertThat(URLDecoder.decode(lab.option(vm, "sshkeys"), StandardCharsets.UTF_8)
                        .lines())
                .containsExactly(Lab.KEY + "ada", Lab.KEY + "bob");
        settled(vm, vm(inputs));
    }

    @ParameterizedTest
    @CsvSource({"a b, a%20b", "a%20b, a%20b", "ü=1+, %C3%BC%3D1%2B"})
    void aSerialNumberIsEncodedOnce(String serial, String stored) {
        String inputs =
                "started: false, disks: [{interface: 'scsi0', datastoreId: 'tank', size: 1, serial: '" + serial + "'}]";

        Managed vm = lab.create(inputs);

        assertThat(lab.option(vm, "scsi0").split(",", -1)).contains("serial=" + stored);
        settled(vm, vm(inputs));
    }

    @Test
    void aDescriptionMayBeAsLongAsProxmoxAllowsAndNoLonger() {
        String longest = "ü".repeat(8192);
        String inputs = "started: false, clone: {vmId: 9100}, description: '" + longest + "'";

        Managed vm = lab.create(inputs);

        assertThat(lab.option(vm, "description").strip()).isEqualTo(longest);
        settled(vm, vm(inputs));
        assertThat(vm.problems(vm(inputs.replace(longest, longest + "x"))))
                .containsExactly("description has 8193 characters; shorten it to 8192 at most");
    }

    @Test
    void aPasswordMayBeAsLongAsTheHostHashesAndNoLonger() {
        String longest = "x".repeat(511);
        String inputs =
                "started: false, initialization: {datastoreId: 'tank', userAccount: {password: '" + longest + "'}}";

        Managed vm = lab.create(inputs);

        assertThat(lab.option(vm, "cipassword")).isNotEmpty();
        settled(vm, vm(inputs));
        assertThat(vm.problems(vm(inputs.replace(longest, "ü".repeat(256)))))
                .containsExactly("initialization.userAccount.password is too long; shorten it to 511 bytes at most");
    }
}
