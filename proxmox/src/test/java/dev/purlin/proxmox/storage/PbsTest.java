package dev.purlin.proxmox.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.kit.value.Value;
import dev.purlin.simulator.storage.Definitions;
import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class PbsTest extends StorageSuite {
    private static final String TOKEN = "proxmoxve:storage/pbs:Pbs";
    private static final String LOGIN =
            "server: 'pbs.test', datastore: 'main', username: 'pve@pbs', password: 'sesame'";
    private static final String KEY = "{\"data\": \"c2VjcmV0\", \"fingerprint\": \"aa:bb\"}";

    PbsTest() {
        super("Pbs");
        cluster.notOnHost("needs a Proxmox Backup Server");
    }

    private static String inputs(String more) {
        return "{resourceId: 'pbs', " + LOGIN + ", " + more + "}";
    }

    private String key() {
        return cluster.simulator()
                .inspect(Definitions.class, stored -> stored.secret("pbs", "encryption-key"))
                .orElse("");
    }

    @Override
    protected Scenario scenario(String name) {
        return storage(
                        name,
                        LOGIN + ", namespace: 'lab', encryptionKey: '" + KEY + "'",
                        "type: 'pbs', namespace: 'lab', 'encryption-key': 'aa:bb'")
                .removing("namespace", "encryptionKey")
                .unreadable("password", "encryptionKey");
    }

    @Override
    Fill filled(Fill common) {
        return withBackups(common)
                .exclusive("encryptionKey", "generateEncryptionKey")
                .single("contents")
                .with("{fingerprint: '" + "ab:".repeat(31)
                        + "cd', encryptionKey: '{\"data\": \"k{n}\"}', generateEncryptionKey: true}")
                .named("{generateEncryptionKey: 'encryption-key'}")
                .sentAs("generateEncryptionKey", flag -> "autogen");
    }

    @Test
    void aGeneratedKeyStaysInTheStateAsASecret() {
        Managed storage = create(inputs(""));

        storage.up(inputs("generateEncryptionKey: true"));
        storage.refresh();
        storage.up(inputs("generateEncryptionKey: true, namespace: 'lab'"));

        assertThat(storage.output("generatedEncryptionKey")).isEqualTo(new Value.Str(key()).hide());
        assertThat(key())
                .contains(storage.output("encryptionKeyFingerprint").text())
                .isNotEmpty();
    }

    @Test
    void anImportedStorageKeepsItsKey() {
        String generated = create(inputs("generateEncryptionKey: true"))
                .output("generatedEncryptionKey")
                .open()
                .text();

        cluster.plugin().importing(TOKEN, "pbs").up(inputs("generateEncryptionKey: true"));

        assertThat(key()).isEqualTo(generated).isNotEmpty();
    }

    @Test
    void removingTheKeyIsAnnounced() {
        Plugin plugin = cluster.plugin();
        Managed storage = plugin.create(TOKEN, inputs("encryptionKey: '" + KEY + "'"));

        storage.preview(inputs(""));
        assertThat(plugin.warnings()).singleElement().asString().contains("only with the old key");
        storage.up(inputs(""));
        assertThat(key()).isEmpty();
    }
}
