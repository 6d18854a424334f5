package dev.purlin.e2e;

import static dev.purlin.e2e.CommandTest.purlin;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.value.Json;
import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.Api;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.Project;
import dev.purlin.testkit.Relay;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

/** {@code purlin drift} on stacks that the real engine has deployed, each on servers of its own. */
class DriftTest {
    private static final String ESTATE = """
      {read: {type: 'consul:index/aclPolicy:AclPolicy', inputs: {name: 'read', rules: 'operator = "read"'}},
       spare: {type: 'consul:index/aclPolicy:AclPolicy', inputs: {name: 'spare', rules: ''}},
       tills: {type: 'consul:index/aclRole:AclRole', inputs: {name: 'tills'}},
       link: {type: 'consul:index/aclRolePolicyAttachment:AclRolePolicyAttachment', after: 'read', inputs: {roleId: {$id: 'tills'}, policy: 'read'}},
       settings: {type: 'consul:index/keyPrefix:KeyPrefix', inputs: {pathPrefix: 'shop/', subkeys: {pool: '20', password: {$secret: 'hush-recorded'}}}},
       wall: {type: 'proxmoxve:firewall/rulesLegacy:RulesLegacy', inputs: {rules: [{type: 'in', action: 'ACCEPT', dport: '22', proto: 'tcp'}]}},
       web: {type: 'proxmoxve:index/vmLegacy:VmLegacy', inputs: {nodeName: 'pve2', vmId: 200, started: false, disks: [{interface: 'scsi0', size: 1}]}}}
      """;

    private static JsonNode drift(Project project, int exit, String... flags) {
        Project.Result result = purlin(
                project,
                Stream.concat(Stream.of("drift", "--json"), Stream.of(flags)).toArray(String[]::new));
        assertThat(result.exit()).as(result.all()).isEqualTo(exit);
        assertThat(result.all()).doesNotContain("hush-");
        return Json.parse(result.out());
    }

    private static List<String> names(JsonNode report, String sort) {
        return report.path(sort)
                .valueStream()
                .map(one -> (one.path("name").asText() + " " + one.path("added").asText()).strip())
                .toList();
    }

    @Test
    void findsWhatChangedWhatIsMissingAndWhatNoStackManages() throws IOException {
        try (ConsulServer consul = ConsulServer.start("{}");
                Relay relay = Relay.to(consul.address());
                Simulator simulator = Simulator.start();
                Project project = Project.declared()
                        .with(consul)
                        .with(simulator.environment())
                        .with(Map.of("CONSUL_HTTP_ADDR", relay.address()))) {
            project.declare(ESTATE).pulumi("up", "--yes", "--skip-preview");
            assertThat(Project.succeeded(purlin(project, "drift")).out()).isEqualTo("No drift.\n");

            Api api = consul.api();
            api.put("kv/shop/pool", "500");
            api.put("kv/shop/password", "'hush-live'");
            api.delete("acl/policy/" + idOf(api.get("acl/policies"), "spare"));
            api.edit(
                    "acl/role/" + idOf(api.get("acl/roles"), "tills"),
                    "{Description: '\\u001b[2J | <b>`x`', Policies: [{Name: 'read'}, {Name: 'global-management'}]}");
            simulator.call(
                    "POST",
                    "/cluster/firewall/rules",
                    Map.of("type", "in", "action", "ACCEPT", "dport", "23", "proto", "tcp"));
            simulator.call("PUT", "/nodes/pve2/qemu/200/config", Map.of("scsi1", "local-lvm:1"));
            simulator.call("PUT", "/nodes/pve2/qemu/200/config", Map.of("delete", "scsi1"));
            simulator.call("POST", "/nodes/pve1/qemu", Map.of("vmid", "300", "name", "by-hand"));
            JsonNode state = project.state();
            relay.forget();
            int before = simulator.exchanges().size();

            JsonNode report = drift(project, 1, "--import-file", "import.json");

            assertThat(names(report, "changed")).containsExactlyInAnyOrder("settings", "tills");
            assertThat(names(report, "missing")).containsExactly("spare");
            assertThat(names(report, "unmanaged"))
                    .hasSize(4)
                    .contains("by-hand")
                    .anyMatch(name -> name.matches("wall .*\"23\".*"))
                    .anyMatch(name -> name.startsWith("web local-lvm:vm-200-disk-1"))
                    .startsWith("tills global-management");
            assertThat(report.path("unreadable")).isEmpty();
            assertThat(Json.parse(Files.readString(project.folder().resolve("import.json")))
                            .path("resources"))
                    .singleElement()
                    .satisfies(entry -> assertThat(entry.path("id").asText()).isEqualTo("pve1/300"));
            assertThat(purlin(project, "drift").out())
                    .startsWith("AclRole tills\n")
                    .contains("access added by hand", "pulumi up --refresh")
                    .doesNotContain("\u001b", "hush-");
            assertThat(purlin(project, "drift", "--markdown").out())
                    .contains("| changed | `AclRole tills` |", "\\| <b>`x`\" ``")
                    .doesNotContain("\u001b", "hush-");
            assertThat(relay.writes()).isEmpty();
            assertThat(simulator.exchanges().stream().skip(before))
                    .allMatch(sent -> sent.method().equals("GET"));
            assertThat(project.state()).isEqualTo(state);

            project.write(".purlinignore", "\uFEFF# known\r\nVm* by-*\r\nAclRole tills\r\n");
            assertThat(names(drift(project, 1), "unmanaged"))
                    .hasSize(2)
                    .noneMatch(name -> name.contains("by-hand") || name.contains("tills"));
            project.write(".purlinignore", "AclRol tills\n");
            assertThat(purlin(project, "drift").err()).contains("did you mean AclRole?");
            assertThat(purlin(project, "drift", "--json", "--markdown").exit()).isEqualTo(2);

            Files.delete(project.folder().resolve(".purlinignore"));
            simulator.faults().nodeDown("pve2");
            report = drift(project.with(Map.of("CONSUL_HTTP_TOKEN", "revoked")), 1);
            assertThat(names(report, "unreadable")).contains("web", "spare", "settings");
            assertThat(report.path("missing")).isEmpty();
        }
    }

    private static String idOf(JsonNode list, String name) {
        return list.valueStream()
                .filter(one -> one.path("Name").asText().equals(name))
                .findFirst()
                .orElseThrow()
                .path("ID")
                .asText();
    }

    @Test
    void whatAnotherStackOwnsIsManagedAndWhatATokenCannotSeeIsNotMissing() {
        try (ConsulServer consul = ConsulServer.start("{}");
                Project project = Project.declared().with(consul)) {
            project.declare(
                            "{shop: {type: 'consul:index/keyPrefix:KeyPrefix', inputs: {pathPrefix: 'shop/', subkeys: {pool: '20'}}}}")
                    .pulumi("up", "--yes", "--skip-preview");
            project.pulumi("stack", "init", "other");
            project.declare(
                            "{db: {type: 'consul:index/node:Node', inputs: {name: 'db', address: '192.0.2.1'}, provider: {address: '%s'}}}"
                                    .formatted(consul.address()))
                    .pulumi("up", "--yes", "--skip-preview");

            assertThat(names(drift(project, 1), "unmanaged")).containsExactly("shop/");
            drift(project, 0, "--stack", "test", "--stack", "other");

            consul.api().put("kv/shop/extra", "1");
            assertThat(names(drift(project, 1, "--stack", "test"), "unmanaged"))
                    .containsExactlyInAnyOrder("shop shop/extra", "db");

            project.with(Map.of(
                    "CONSUL_HTTP_TOKEN",
                    consul.token("key_prefix \"other/\" { policy = \"read\" }")
                            .path("SecretID")
                            .asText()));
            JsonNode report = drift(project, 1, "--stack", "test", "--stack", "other");
            assertThat(names(report, "unreadable")).contains("shop", "db");
            assertThat(report.path("missing")).isEmpty();
            assertThat(report.path("changed")).isEmpty();
        }
    }

    @Test
    void aWatchPrintsEachChangeAndOutlivesARestart() throws IOException {
        try (ConsulServer consul = new ConsulServer("{bootstrap: true}", true).ready();
                Project project = Project.declared().with(consul)) {
            project.declare(
                            "{shop: {type: 'consul:index/keyPrefix:KeyPrefix', inputs: {pathPrefix: 'shop/', subkeys: {pool: '20'}}}}")
                    .pulumi("up", "--yes", "--skip-preview");
            Path log = project.folder().resolve("watch.log");
            // No poll comes within the test, so only a blocking query can find the changes.
            Process watch = project.command(List.of(
                            Tools.root().resolve("bin/purlin").toString(), "drift", "--watch", "--interval", "3600"))
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            Consumer<String> prints = text -> Tools.await(
                    text, () -> Assertions.contentOf(log.toFile(), UTF_8).contains(text));
            try {
                prints.accept("No drift.");
                consul.api().put("kv/shop/pool", "500");
                prints.accept("changed KeyPrefix shop: subkeys.pool was \"20\", is \"500\"");
                consul.restart(() -> prints.accept("unreadable KeyPrefix shop"));
                prints.accept("no longer unreadable KeyPrefix shop");
                assertThat(log).content().doesNotContain("no longer changed", "missing");
                consul.api().put("kv/shop/pool", "20");
                prints.accept("no longer changed KeyPrefix shop");
            } finally {
                watch.destroy();
            }
        }
    }
}
