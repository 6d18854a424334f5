package dev.purlin.proxmox.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.simulator.storage.Definitions;
import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Scenario;
import dev.purlin.testkit.Step;
import org.junit.jupiter.api.Test;

class CifsTest extends StorageSuite {
    private static final String LOGIN =
            "server: 'nas.test', share: 'vms', username: 'pve', password: 'first&;=', domain: 'corp'";

    CifsTest() {
        super("Cifs");
    }

    @Override
    protected Scenario scenario(String name) {
        return storage(name, LOGIN, "type: 'cifs', share: 'vms', username: 'pve', domain: 'corp'")
                .removing("domain")
                .unreadable("password");
    }

    @Override
    Fill filled(Fill common) {
        return withBackups(common)
                .with("{subdirectory: '/s{n}'}")
                .named("{subdirectory: 'subdir'}")
                .freeText("domain");
    }

    @Test
    void aNewPasswordIsSetInPlace() {
        String inputs = "{resourceId: 'nas', disable: true, " + LOGIN + "}";

        assertThat(create(inputs).up(inputs.replace("first", "second")).op()).isEqualTo(Step.Op.UPDATE);

        cluster.simulator()
                .edit(
                        Definitions.class,
                        stored -> assertThat(stored.secret("nas", "password")).contains("second&;="));
    }
}
