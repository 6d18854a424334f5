package dev.purlin.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.Api;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.Project;
import dev.purlin.testkit.Tools;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DayZeroTest {
    private static final String FIRST_KEY = "AAAAAAAAAAAAAAAAAAAAAA==";

    @Test
    void oneRunTakesThreeEmptyAgentsToAMesh() {
        List<ConsulServer> agents = ConsulServer.empty(3, FIRST_KEY);
        try (Project project = Project.python("examples/consul-day-zero")
                .with(Map.of("CONSUL_HTTP_ADDR", agents.get(0).address()))) {
            Project.succeeded(CommandTest.purlin(project, "sdk", "consul"));
            String sdk = project.folder().resolve("sdks/consul").toString();
            project.with(Map.of("PYTHONPATH", sdk, "MYPYPATH", sdk));
            Project.succeeded(project.run(List.of(
                    Tools.root().resolve(".tools/python/bin/mypy").toString(),
                    "--strict",
                    "--follow-imports=silent",
                    "__main__.py")));
            ObjectNode addresses = Json.object();
            agents.forEach(agent ->
                    addresses.put("server-" + URI.create(agent.address()).getPort(), agent.address()));
            project.pulumi(
                    "config",
                    "set-all",
                    "--plaintext",
                    "agents=" + Json.text(addresses),
                    "--secret",
                    "gossipKey=" + FIRST_KEY);

            assertThat(project.pulumi("up", "--yes")).contains("16 created").doesNotContain("warning: preflight");

            String secret = project.outputs().path("managementToken").asText();
            Api api = new Api(agents.get(2).address() + "/v1/", Map.of("X-Consul-Token", secret));
            // An agent can register its own details only with a token that may write its node.
            Tools.await(
                    "each agent to use its token",
                    () -> api.get("catalog/nodes")
                                    .valueStream()
                                    .filter(node -> node.path("TaggedAddresses").has("lan"))
                                    .count()
                            == 3);
            assertThat(api.get("kv/shop/db/pool?raw").asInt()).isEqualTo(20);
            assertThat(api.get("config/service-splitter/web").findValuesAsText("Service"))
                    .containsExactly("web", "web-next");
            assertThat(project.state().toString()).doesNotContain(secret, FIRST_KEY);
            project.pulumi("up", "--yes", "--skip-preview", "--refresh", "--expect-no-changes");

            assertThat(project.pulumi("destroy", "--yes", "--skip-preview")).contains("stays valid");
            assertThat(api.get("config/proxy-defaults")).isEmpty();
        } finally {
            agents.forEach(ConsulServer::close);
        }
    }
}
