package dev.purlin.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.testkit.Api;
import dev.purlin.testkit.Project;
import dev.purlin.testkit.Props;
import org.junit.jupiter.api.Test;

/** The examples that run on the published, unmodified SDKs, each with the least token that Purlin names for it. */
class ConsulExamplesTest {
    private final Api api = Servers.consul().api();

    @Test
    void python() {
        String audit = api.put("acl/policy", "{Name: 'audit', Rules: 'operator = \"read\"'}")
                .path("ID")
                .asText();
        try (Project project = Project.python("examples/consul-python").with(Servers.consul())) {
            project.pulumi(
                    "config", "set-all", "--secret", "gatewayKey=sk-marker", "--plaintext", "auditPolicyId=" + audit);
            assertThat(Least.consul(project, "--preview"))
                    .contains("key_prefix \"billing/\"", "acl = \"write\"")
                    .doesNotContain("key_prefix \"\"", "operator");

            assertThat(project.pulumi("up", "--yes"))
                    .contains("5 created", "1 imported")
                    .doesNotContain("sk-marker")
                    .doesNotContainPattern("warning: (?!using pulumi-language)");

            assertThat(project.outputs())
                    .isEqualTo(
                            Props.json(
                                    "{roles: ['billing-web', 'billing-worker'], management: 'global-management', datacenters: ['dc1']}"));
            assertThat(api.get("acl/role/name/billing-web").path("ServiceIdentities"))
                    .isEqualTo(Props.json("[{ServiceName: 'web'}]"));
            assertThat(api.get("acl/role/name/billing-worker").path("ServiceIdentities"))
                    .isEqualTo(Props.json("[{ServiceName: 'worker', Datacenters: ['dc1']}]"));
            assertThat(api.send("GET", "kv/billing/gateway/key?raw", new byte[0])
                            .body())
                    .asString(UTF_8)
                    .isEqualTo("sk-marker");
            project.pulumi("up", "--yes", "--skip-preview", "--refresh", "--expect-no-changes");
            assertThat(project.state().toString()).contains("EUR").doesNotContain("sk-marker");

            project.pulumi("destroy", "--yes", "--skip-preview");
            assertThat(api.status("kv/billing/?keys")).isEqualTo(404);
            assertThat(api.get("acl/policies").findValuesAsText("Name"))
                    .contains("global-management")
                    .doesNotContain("audit");
        }
    }

    @Test
    void serviceMesh() {
        try (Project project = Project.python("examples/consul-mesh").with(Servers.consul())) {
            Least.consul(project, "--preview");
            assertThat(project.pulumi("up", "--yes")).doesNotContain("preflight");
            assertThat(project.pulumi("up", "--yes", "--skip-preview", "--refresh", "--config", "canaryPercent=25"))
                    .contains("1 updated");

            assertThat(api.get("config/service-splitter/api").findValuesAsText("Weight"))
                    .containsExactly("75", "25");
            assertThat(api.get("config/service-router/api").findValuesAsText("ServiceSubset"))
                    .containsExactly("canary");
            project.pulumi("destroy", "--yes", "--skip-preview");
            assertThat(api.get("config/service-defaults")).isEmpty();
        }
    }

    @Test
    void typescript() {
        try (Project project =
                new Project("search", "nodejs").with(Servers.consul()).withStack()) {
            Servers.typescript(project, "up", "examples/consul-typescript/index");
            assertThat(Least.consul(project)).doesNotContain("acl", "_prefix \"\"");
            project.pulumi("destroy", "--yes", "--skip-preview");

            assertThat(Servers.typescript(project, "up", "examples/consul-typescript/index"))
                    .contains("4 created", "instances: 1");

            assertThat(api.get("health/checks/search").findValuesAsText("HTTP"))
                    .containsExactly("http://192.0.2.20:9200/_cluster/health");
            assertThat(api.get("kv/search/shards?raw").asInt()).isEqualTo(3);
            project.pulumi("refresh", "--yes", "--skip-preview", "--expect-no-changes");
            Servers.typescript(project, "preview", "examples/consul-typescript/index");

            project.pulumi("destroy", "--yes", "--skip-preview");
            assertThat(api.get("catalog/node/search1").isNull()).isTrue();
        }
    }
}
