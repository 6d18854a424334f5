package dev.purlin.proxmox.acme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.proxmox.Cluster;
import dev.purlin.proxmox.ProxmoxFill;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.proxmox.SentStrings;
import dev.purlin.simulator.Exchange;
import dev.purlin.simulator.Simulator;
import dev.purlin.simulator.http.Certificates;
import dev.purlin.simulator.node.NodeCertificates;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** These order certificates, so they run on the simulator alone. */
class AcmeCertificateTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:acme/certificate:Certificate";
    private static final String CONFIG = "/nodes/pve1/config";
    private static final String ORDER = "/nodes/pve1/certificates/acme/certificate";
    private static final String ONE = certificate("{domain: 'a.example.com'}");
    private static final String TWO =
            certificate("{domain: 'b.example.com', plugin: 'dns1'}, {domain: 'a.example.com'}");

    AcmeCertificateTest() {
        super(new Cluster(Simulator.start()));
        api.post(
                "/cluster/acme/account",
                "{name: 'lab', contact: 'a@example.com', directory: 'https://ca.invalid/directory'}");
        api.post("/cluster/acme/plugins", "{id: 'dns1', type: 'dns', api: 'cf'}");
    }

    @Override
    protected Scenario scenario(String name) {
        return new Scenario(TOKEN, TWO)
                .storedAs(certificate -> {
                    api.assertHolds(
                            CONFIG,
                            "{acme: 'account=lab,domains=a.example.com', acmedomain0: 'domain=b.example.com,plugin=dns1'}");
                    JsonNode info = installed().orElseThrow();
                    assertThat(info.path("san")).isEqualTo(Props.json("['a.example.com', 'b.example.com']"));
                    assertThat(certificate.output("fingerprint").text())
                            .isEqualTo(info.path("fingerprint").asText());
                    assertThat(Instant.parse(certificate.output("notAfter").text())
                                    .getEpochSecond())
                            .isEqualTo(info.path("notafter").asLong());
                })
                .updating("{domains: [{domain: 'C.example.com'}]}")
                .replacing("{nodeName: 'pve2'}")
                .drifting(certificate -> api.put(CONFIG, "{delete: 'acmedomain0'}"))
                .deletedBy(certificate -> api.delete("/nodes/pve1/certificates/custom"))
                .without(Scenario.Part.REMOVAL, "force is the one optional input, and is not stored")
                .apart(
                        "{domains: [{domain: 'a.example.com'}]}",
                        "{domains: [{domain: 'a.example.com'}, {domain: 'b.example.com', plugin: 'dns1'}, {domain: 'c.example.com'}]}")
                .clashing(
                        "{domains: [{domain: 'b.example.com', plugin: 'dns1', alias: 'theirs.example.com'}]}",
                        "{domains: [{domain: 'b.example.com', plugin: 'dns1', alias: 'ours.example.com'}]}");
    }

    @Test
    void sendsEveryProperty() {
        ProxmoxFill.of(cluster, TOKEN)
                .onWire(certificate -> {
                    List<Exchange> writes = cluster.requests("PUT", CONFIG);
                    return SentStrings.split(writes.get(writes.size() - 1), "acme", "acmedomain0", "acmedomain1")
                            .put("force", cluster.lastWrite().parameter("force"));
                })
                .with("{nodeName: 'pve1', account: 'lab', 'domains.plugin': 'dns1'}")
                .named("{account: 'acme.account', domains: 'acmedomain{#}'}")
                .unsent("it is in the path", "nodeName")
                .verify();
    }

    @Test
    void aCustomCertificateIsReplacedOnlyByForce() {
        installAnother();

        assertThatThrownBy(() -> start().create(TOKEN, ONE)).hasMessageContaining("set force");
        assertThat(cluster.writes()).isEmpty();

        Managed forced = start().create(TOKEN, ONE.replaceFirst("\\{", "{force: true, "));
        assertThat(forced.output("subject").text()).isEqualTo("/CN=a.example.com");
    }

    @Test
    void aFailedOrderPutsTheSettingsBack() {
        Managed certificate = start().resource(TOKEN);
        failNextOrder(certificate, ONE);
        assertThat(certificate.exists()).isFalse();
        assertThat(api.get(CONFIG)).isEmpty();

        certificate.up(ONE);
        JsonNode before = api.get(CONFIG);
        failNextOrder(certificate, TWO);
        assertThat(api.get(CONFIG)).isEqualTo(before);

        certificate.up(TWO);
        assertThat(certificate.output("subjectAlternativeNames").items()).hasSize(2);
    }

    @Test
    void anOrderWhoseReplyWasLostIsNotPlacedTwice() {
        cluster.faults().slowTask("acmenewcert", Duration.ofMillis(300));
        cluster.faults().on("POST", ORDER).afterHandler().drop();

        start().create(TOKEN, ONE);

        assertThat(cluster.requests("POST", ORDER)).hasSize(1);
    }

    @Test
    void aChangeOfPluginAloneOrdersNothing() {
        Managed certificate = start().create(TOKEN, ONE);

        certificate.up(certificate("{domain: 'a.example.com', plugin: 'dns1'}"));

        api.assertHolds(CONFIG, "{acme: 'account=lab', acmedomain0: 'domain=a.example.com,plugin=dns1'}");
        assertThat(cluster.requests("POST", ORDER)).hasSize(1);
    }

    @Test
    void someoneElsesCertificateIsDriftAndOutlivesADelete() {
        Managed certificate = start().create(TOKEN, ONE);
        installAnother();
        certificate.refresh();
        certificate.up(ONE);
        assertThat(certificate.output("subject").text()).isEqualTo("/CN=a.example.com");

        installAnother();
        certificate.destroy();

        assertThat(installed()).isPresent();
        assertThat(api.get(CONFIG)).isEmpty();
    }

    private void failNextOrder(Managed certificate, String inputs) {
        cluster.faults().failTask("acmenewcert", "validating challenge failed - status: invalid");
        assertThatThrownBy(() -> certificate.up(inputs)).hasMessageContaining("validating challenge failed");
    }

    private void installAnother() {
        String pem = Certificates.issue(List.of("other.example.com"), Duration.ofDays(1));
        cluster.simulator().edit(NodeCertificates.class, certificates -> certificates.install("pve1", pem, true));
    }

    private Optional<ObjectNode> installed() {
        return cluster.simulator().inspect(NodeCertificates.class, certificates -> certificates.custom("pve1"));
    }

    private static String certificate(String domains) {
        return "{nodeName: 'pve1', account: 'lab', domains: [" + domains + "]}";
    }
}
