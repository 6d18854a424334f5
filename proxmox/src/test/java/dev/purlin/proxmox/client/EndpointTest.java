package dev.purlin.proxmox.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.kit.http.Http;
import dev.purlin.kit.http.Reply;
import dev.purlin.kit.http.Tls;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.value.Json;
import dev.purlin.proxmox.Cluster;
import dev.purlin.proxmox.client.ProxmoxException.Kind;
import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.Relay;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EndpointTest {
    private static final Params OPS = Params.of("groupid", "ops");

    @RegisterExtension
    final Cluster cluster = new Cluster(Simulator.start());

    private final Proxmox proxmox = cluster.client();
    private final Endpoint groups = proxmox.at("access/groups");

    @Test
    void textSurvivesTheFormAndThePath() {
        String comment = "a=b;c&d+e %41 ü";
        groups.post(Params.of("groupid", "ops").set("comment", comment));
        assertThat(groups.at("ops").get().path("comment").asText()).isEqualTo(comment);
        assertThatThrownBy(() -> groups.at("..")).hasMessageContaining("cannot be a name");
    }

    @Test
    void errorsNameTheParameterOrThePrivilege() {
        cluster.allowInvalidRequests();
        assertThatThrownBy(() -> groups.post(Params.of("groupid", "ops").set("colour", "red")))
                .hasMessageContainingAll("colour: property is not defined", "lacks that parameter");
        assertThatThrownBy(() -> cluster.pluginAllowed("VM.Audit").importing("proxmoxve:index/hosts:Hosts", "pve1"))
                .hasMessageContaining("grant Sys.Audit on /");
        assertThatThrownBy(proxmox.at("cluster/future").since("10.0")::find)
                .hasMessageContaining("needs Proxmox VE 10.0 or newer");
    }

    @Test
    void anOlderServerGivesItsReasonOnTheStatusLineAlone() {
        try (var old = new Cluster(Simulator.startVersion8())) {
            assertThat(old.client().at("access/groups/none").find()).isEmpty();
            assertThat(old.client().isAtLeast(9, 0)).isFalse();
        }
    }

    @ParameterizedTest
    @CsvSource({"595, Connection refused", "500, cfs-lock 'file-user_cfg' error: got lock request timeout"})
    void aWriteThatWasNotActedOnIsSentAgain(int status, String text) {
        cluster.faults().on("POST", "/access/groups").times(2).reply(status, text);
        groups.post(OPS);
        assertThat(cluster.writes()).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(ints = {596, 597})
    void aWriteThatMayHaveHappenedIsNot(int status) {
        cluster.faults().on("POST", "/access/groups").afterHandler().reply(status, "Broken pipe");
        assertThatThrownBy(() -> groups.post(OPS))
                .isInstanceOfSatisfying(
                        ProxmoxException.class, e -> assertThat(e.kind()).isEqualTo(Kind.UNCERTAIN));
        assertThat(cluster.writes()).hasSize(1);
    }

    @Test
    void aCreateWithAnUnknownOutcomeIsLookedUp() {
        cluster.faults().on("POST", "/access/groups").drop();
        cluster.faults().on("POST", "/access/groups").afterHandler().drop();
        assertThat(groups.create(OPS, () -> groups.at("ops").find().isPresent()))
                .isEmpty();
        assertThat(cluster.writes()).hasSize(2);
    }

    @Test
    void aWebPageIsNeverAnAbsence() {
        try (var proxy = new Relay(request -> Relay.Answer.text(404, "<html>group 'ops' does not exist</html>"))) {
            Reply page = new Http(URI.create(proxy.address()), Optional.empty(), Tls.DEFAULT, new Environment(Map.of()))
                    .send(Transport.request(
                            "GET",
                            "access/groups/ops",
                            Params.none(),
                            Optional.empty(),
                            proxmox.requests().patience()));
            ProxmoxException error = Errors.ofReply("GET", page, Json.object());
            assertThat(error.kind()).isEqualTo(Kind.REJECTED);
            assertThat(error).hasMessageContaining("something other than Proxmox VE's API");
        }
    }
}
