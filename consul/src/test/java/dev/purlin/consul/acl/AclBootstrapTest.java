package dev.purlin.consul.acl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulFill;
import dev.purlin.consul.ConsulSuite;
import dev.purlin.consul.OnEachConsul;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay;
import dev.purlin.testkit.Scenario;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** A cluster can be bootstrapped once, so the suite's is the shared one with that call answered as current Consul does. */
@OnEachConsul(since = OnEachConsul.NONE)
class AclBootstrapTest extends ConsulSuite {
    private static final String TOKEN = "consul:index/aclBootstrap:AclBootstrap";
    private static final String GOSSIP = "AAAAAAAAAAAAAAAAAAAAAA==";

    AclBootstrapTest() {
        super(Cluster.behind(AclBootstrapTest::bootstrap));
    }

    private static Relay.Answer bootstrap(Relay.Asked request, Function<Relay.Asked, Relay.Answer> consul) {
        if (!request.path().equals("/v1/acl/bootstrap")) {
            return consul.apply(request);
        }
        String body = Json.text(Props.json("{SecretID: '%s', Policies: [{Name: 'global-management'}]}"
                .formatted(request.json().path("BootstrapSecret").asText())));
        Relay.Answer made = consul.apply(
                new Relay.Asked("PUT", "/v1/acl/token", Map.of("X-Consul-Token", ConsulServer.ROOT_TOKEN), body));
        return made.status() == 200
                ? made
                : Relay.Answer.text(403, "Permission denied: ACL bootstrap no longer allowed (reset index: 13)");
    }

    @Override
    protected Scenario scenario(String name) {
        String secret = UUID.randomUUID().toString();
        return new Scenario(TOKEN, "{secretId: '" + secret + "'}")
                .storedAs(token -> assertThat(api.get("acl/token/" + token.id())
                                .path("SecretID")
                                .asText())
                        .isEqualTo(secret))
                .replacing("{secretId: '" + UUID.randomUUID() + "'}")
                .deletedBy(token -> api.delete("acl/token/" + token.id()))
                .without(
                        "it has one input, which replaces it and is never shown",
                        Scenario.Part.UPDATE,
                        Scenario.Part.REMOVAL,
                        Scenario.Part.DRIFT,
                        Scenario.Part.IMPORT)
                .outlivesDelete();
    }

    @Test
    void noInputIsDropped() {
        ConsulFill.of(cluster, TOKEN)
                .with("{secretId: '00000000-0000-4000-8000-00000000b00{n}'}")
                .named("{secretId: 'BootstrapSecret'}")
                .withoutImport()
                .verify();
    }

    private static void onEmptyCluster(Consumer<Cluster> test) {
        try (ConsulServer server = ConsulServer.empty(1, GOSSIP).get(0);
                Cluster empty = new Cluster(server.address())) {
            test.accept(empty);
        }
    }

    private static Plugin withoutToken(Cluster cluster) {
        return cluster.plugin("{}", Map.of("CONSUL_HTTP_TOKEN", "", "PURLIN_RETRY_TIMEOUT", "30s"));
    }

    @Test
    void aRealClusterGetsTheChosenSecretAndNoOtherToken() {
        onEmptyCluster(empty -> {
            String inputs = "{secretId: '" + ConsulServer.ROOT_TOKEN + "'}";
            Plugin first = withoutToken(empty);
            first.resource(TOKEN).preview(inputs);
            Plugin second = empty.plugin();
            second.resource("consul:index/keyPrefix:KeyPrefix").preview("{pathPrefix: 'a/', subkeys: {b: '1'}}");
            assertThat(second.said()).isEmpty();

            Managed token = first.create(TOKEN, inputs);
            token.refresh();
            assertThat(token.preview(inputs).changes()).isEmpty();
            assertThat(token.output("secretId").hasSecret()).isTrue();
            Plugin later = withoutToken(empty);
            token.in(later).destroy();

            assertThat(later.warnings()).singleElement().asString().contains("stays valid");
            assertThat(empty.api.get("acl/tokens").findValuesAsText("Description"))
                    .containsExactlyInAnyOrder("Anonymous Token", "Bootstrap Token (Global Management)");
            assertThatThrownBy(() -> later.create(TOKEN, "{}"))
                    .hasMessageContainingAll("bootstrapped already", "set secretId", "acl-bootstrap-reset");
        });
    }

    @Test
    void aLostReplySaysHowToRecover() {
        onEmptyCluster(empty -> {
            empty.relay.intercept((request, consul) -> {
                Relay.Answer answer = consul.apply(request);
                return answer.status() == 200 && request.method().equals("PUT") ? Relay.Answer.DROP : answer;
            });

            assertThatThrownBy(() -> withoutToken(empty).create(TOKEN, "{}"))
                    .hasMessageMatching(
                            "(?s).*the reply with the secret was lost.*write \\d+ to the file acl-bootstrap-reset.*");
        });
    }
}
