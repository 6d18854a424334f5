package dev.purlin.consul.acl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.Cluster;
import dev.purlin.consul.OnEachConsul;
import dev.purlin.kit.value.Value;
import dev.purlin.testkit.Props;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.List;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.api.OpenPGPApi;
import org.bouncycastle.openpgp.api.OpenPGPKey;
import org.bouncycastle.openpgp.api.bc.BcOpenPGPApi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@OnEachConsul
class PgpTest {
    @RegisterExtension
    final Cluster cluster = Cluster.real();

    private final OpenPGPApi pgp = new BcOpenPGPApi();
    private final JsonNode token = cluster.api.put("acl/token", "{}");

    @Test
    void theKeysOwnerCanDecryptTheSecret() throws IOException, PGPException {
        OpenPGPKey key = pgp.generateKey(4).ed25519x25519Key("operator").build();
        String base64 =
                Base64.getMimeEncoder().encodeToString(key.toCertificate().getEncoded());
        for (String publicKey : List.of(base64, key.toCertificate().toAsciiArmoredString())) {
            Value found = secretFor(publicKey);
            assertThat(found.get("secretId").text()).isEmpty();
            var message = new ByteArrayInputStream(
                    Base64.getDecoder().decode(found.get("encryptedSecretId").text()));
            try (InputStream plain =
                    pgp.decryptAndOrVerifyMessage().addDecryptionKey(key).process(message)) {
                assertThat(plain).hasContent(token.path("SecretID").asText());
            }
        }
    }

    @Test
    void anUnusableKeyIsRefusedWithTheReason() throws IOException, PGPException {
        String signing =
                pgp.generateKey(4).signOnlyKey().build().toCertificate().toAsciiArmoredString();
        assertThatThrownBy(() -> secretFor(signing)).hasMessageContaining("no valid key for encryption");
        assertThatThrownBy(() -> secretFor("bm90IGEga2V5")).hasMessageContaining("not a PGP public key");
        assertThatThrownBy(() -> secretFor("keybase:operator")).hasMessageContaining("not a Keybase name");
    }

    private Value secretFor(String key) {
        return cluster.plugin()
                .invoke(
                        "consul:index/getAclTokenSecretId:getAclTokenSecretId",
                        "{accessorId: %s, pgpKey: %s}".formatted(token.path("AccessorID"), Props.quote(key)));
    }
}
