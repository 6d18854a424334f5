package dev.purlin.proxmox.node;

import static dev.purlin.simulator.http.Certificates.issue;
import static dev.purlin.simulator.http.Certificates.keyPem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CertificateTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:index/certificateLegacy:CertificateLegacy";
    private static final String OURS = issue(List.of("pve1.example.com"), Duration.ofDays(30));
    private static final String OTHER = issue(List.of("other.example.com"), Duration.ofDays(30));

    private static final String THIRD = issue(List.of("third.example.com"), Duration.ofDays(30));

    private final String node = cluster.node();
    private final String custom = "/nodes/" + node + "/certificates/custom";

    @Override
    protected Scenario scenario(String name) {
        // A step that was skipped half-way leaves its certificate.
        if (installed().contains("pve1.example.com")) {
            api.delete(custom);
        }
        return new Scenario(TOKEN, inputs(OURS, "certificateChain: " + Props.quote(OTHER)))
                .storedAs(certificate -> {
                    assertThat(installed()).containsExactly("pve1.example.com");
                    assertThat(certificate.id()).isEqualTo(node + "_certificate");
                    assertThat(certificate.output("subjectAlternativeNames"))
                            .isEqualTo(Props.of("['pve1.example.com']"));
                    assertThat(certificate.output("fileName").text()).isEqualTo("pveproxy-ssl.pem");
                    assertThat(Instant.parse(
                                    certificate.output("expirationDate").text()))
                            .isAfter(Instant.parse(
                                    certificate.output("startDate").text()));
                })
                .updating("{certificate: %s}".formatted(Props.quote(OTHER)))
                .clashing(
                        "{certificate: %s}".formatted(Props.quote(OTHER)),
                        "{certificate: %s}".formatted(Props.quote(THIRD)))
                .removing("certificateChain")
                .replacing("{nodeName: '" + cluster.node(2) + "'}")
                .drifting(certificate -> installOther())
                .deletedBy(certificate -> api.delete(custom))
                .importedBy(certificate -> node)
                .unreadable("privateKey", "certificateChain")
                .without(Scenario.Part.EDIT_THAT_STAYS, "a certificate is one value");
    }

    @Test
    void theChainIsSentWithoutRemarksAndIsNoDrift() {
        String inputs = inputs("subject=ours\r\n" + OURS.replace("\n", "\r\n") + "issuer follows\n" + OTHER, "");
        Managed certificate = cluster.plugin().create(TOKEN, inputs);
        assertThat(cluster.lastWrite().parameter("certificates")).isEqualTo(OURS + OTHER);
        certificate.refresh();
        assertThat(certificate.preview(inputs).changes()).isEmpty();
    }

    @Test
    void someoneElsesCertificateIsNeitherReplacedNorDeletedUnasked() {
        installOther();
        Plugin plugin = cluster.plugin();
        assertThatThrownBy(() -> plugin.create(TOKEN, inputs(OURS, ""))).hasMessageContaining("set overwrite");
        Managed certificate = plugin.create(TOKEN, inputs(OURS, "overwrite: true"));

        installOther();
        assertThatThrownBy(() -> certificate.up(inputs(OURS, "certificateChain: " + Props.quote(OTHER))))
                .hasMessageContaining("certificate changed outside Pulumi");
        certificate.destroy();
        assertThat(installed()).containsExactly("other.example.com");
    }

    @Test
    void aKeyThatWouldStopTheApiIsRefusedAtPreview() throws GeneralSecurityException {
        byte[] key = KeyPairGenerator.getInstance("EC")
                .generateKeyPair()
                .getPrivate()
                .getEncoded();
        String pem = "-----BEGIN PRIVATE KEY-----\n" + Base64.getEncoder().encodeToString(key)
                + "\n-----END PRIVATE KEY-----\n";
        assertThat(cluster.plugin().resource(TOKEN).problems(inputs(OURS, "privateKey: " + Props.quote(pem))))
                .singleElement()
                .asString()
                .contains("privateKey is not the key of the certificate");
    }

    private String inputs(String certificate, String more) {
        return ("{nodeName: '" + node + "', certificate: %s, privateKey: %s, %s}")
                .formatted(Props.quote(certificate), Props.quote(keyPem()), more);
    }

    private void installOther() {
        api.call("POST", custom, Map.of("certificates", OTHER, "key", keyPem(), "force", "1"));
    }

    private List<String> installed() {
        return api.get("/nodes/" + node + "/certificates/info")
                .valueStream()
                .filter(info -> info.path("filename").asText().equals("pveproxy-ssl.pem"))
                .map(info -> info.path("san").path(0).asText())
                .toList();
    }
}
