package dev.purlin.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.kit.value.Json;
import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.Api;
import dev.purlin.testkit.Project;
import dev.purlin.testkit.Props;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A marker in every credential and secret input appears in nothing that the engine shows or stores. */
class SecretsTest {
    private static final String MARKER = "marker7e57";
    private static final String TOKEN = "7e577e57-0000-4000-8000-000000000001";

    private static final String RESOURCES =
            """
            {prefix: {type: 'consul:index/keyPrefix:KeyPrefix', inputs: {pathPrefix: 'secrets/', subkeys: {open: 'plain', shut: {$secret: '@-%1$s'}}}},
             keys: {type: 'consul:index/keys:Keys', inputs: {token: '#', keys: [{path: 'secrets-key', name: 'a', value: {$secret: '@-%1$s'}}]}},
             token: {type: 'consul:index/aclToken:AclToken', inputs: {secretId: '7e577e57-0000-4000-8000-000000000002', description: {$secret: '@'}}},
             query: {type: 'consul:index/preparedQuery:PreparedQuery', inputs: {service: 'db', storedToken: '@'}},
             policy: {type: 'consul:index/aclPolicy:AclPolicy', inputs: {rules: {$secret: 'key "@" { policy = "%2$s" }'}}},
             hosts: {type: 'proxmoxve:index/hosts:Hosts', inputs: {nodeName: 'pve2', entry: [{address: '192.0.2.12', hostnames: ['pve2', {$secret: '@-%1$s'}]}]}},
             user: {type: 'proxmoxve:index/userLegacy:UserLegacy', inputs: {userId: 'ada@pve', password: '@-password', comment: {$secret: '@'}}}}
            """.replace("'@", "'" + MARKER).replace("\"@", "\"" + MARKER).replace("#", TOKEN);

    private final StringBuilder shown = new StringBuilder();

    @Test
    void afterCreateRefreshImportUpdateAndFailure() {
        Api api = Servers.consul().api();
        api.put("acl/token", "{SecretID: '" + TOKEN + "', Policies: [{Name: 'global-management'}]}");
        String query = Json.parse(api.send(
                                "POST",
                                "query",
                                Json.bytes(Props.json(
                                        "{Name: 'secrets', Token: '" + MARKER + "', Service: {Service: 'db'}}")))
                        .body())
                .path("ID")
                .asText();
        try (Simulator simulator = Simulator.start();
                Project project = Project.declared().with(Servers.consul()).with(simulator.environment())) {
            project.with(Map.of(
                    "CONSUL_HTTP_TOKEN", TOKEN, "PROXMOX_VE_API_TOKEN", "", "PROXMOX_VE_USERNAME", Simulator.ROOT));
            // Not marked secret here: the provider must do that.
            project.pulumi(
                    "config",
                    "set-all",
                    "--plaintext",
                    "consul:httpAuth=user:" + MARKER,
                    "--plaintext",
                    "proxmoxve:password=" + Simulator.PASSWORD,
                    "--plaintext",
                    "consul:headers=[{\"name\":\"X-Key\",\"value\":\"" + MARKER + "\"}]");

            assertThat(run(project.declare(RESOURCES.formatted("one", "read")), "up", "--yes", "--diff")
                            .exit())
                    .as("%s", shown)
                    .isZero();
            api.put("kv/secrets/shut", "'" + MARKER + "-edited'");
            assertThat(run(
                                    project.declare(RESOURCES.formatted("two", "read")),
                                    "up",
                                    "--yes",
                                    "--diff",
                                    "--skip-preview")
                            .all())
                    .contains("changed outside");
            assertThat(run(project, "up", "--yes", "--diff", "--skip-preview", "--refresh")
                            .exit())
                    .as("%s", shown)
                    .isZero();
            assertThat(run(
                                    project.declare(RESOURCES.formatted("two", "wrong")),
                                    "up",
                                    "--yes",
                                    "--diff",
                                    "--skip-preview")
                            .all())
                    .contains("Consul answered");
            assertThat(run(
                                    project,
                                    "import",
                                    "--yes",
                                    "--skip-preview",
                                    "--generate-code=false",
                                    "consul:index/preparedQuery:PreparedQuery",
                                    "imported",
                                    query)
                            .exit())
                    .isZero();

            assertThat(shown.toString())
                    .contains("[secret]", "plain")
                    .doesNotContain(MARKER, "7e577e57", Simulator.PASSWORD);
        }
    }

    private Project.Result run(Project project, String... arguments) {
        Project.Result result = project.attempt(arguments);
        shown.append(result.all()).append(project.state());
        return result;
    }
}
