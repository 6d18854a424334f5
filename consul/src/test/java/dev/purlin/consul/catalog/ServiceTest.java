package dev.purlin.consul.catalog;

import static dev.purlin.consul.catalog.Catalog.SERVICE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.ConsulSuite;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ServiceTest extends ConsulSuite {
    private static final String CHECK = "{checkId: 'up', name: 'Up', tcp: 'db:1', interval: '90s', timeout: '1s'}";

    private final Catalog catalog = new Catalog(api);
    private final String node = unique();

    @Override
    protected Scenario scenario(String name) {
        catalog.register(name, "");
        return new Scenario(SERVICE, """
                {name: 'web', node: '%s', port: 80, tags: ['b', 'a'], meta: {v: '1'}, weights: {passing: 3},
                 enableTagOverride: true,
                 checks: [{checkId: 'web', name: 'Web', http: 'http://web/', interval: '90s', timeout: '1s',
                           tlsSkipVerify: true, headers: [{name: 'X', values: ['1', '2']}]}]}""".formatted(name))
                .storedAs(resource -> {
                    JsonNode stored = catalog.services(name).path(resource.id());
                    assertThat(stored.path("Address").asText()).isEqualTo("192.0.2.1");
                    assertThat(stored.path("Port").asInt()).isEqualTo(80);
                    assertThat(stored.path("Tags")).isEqualTo(Props.json("['b', 'a']"));
                    assertThat(stored.path("Meta")).isEqualTo(Props.json("{v: '1', 'external-source': 'terraform'}"));
                    assertThat(stored.path("Weights")).isEqualTo(Props.json("{Passing: 3, Warning: 1}"));
                    assertThat(catalog.checks(name).at("/0/Definition")).isEqualTo(Props.json("""
                            {HTTP: 'http://web/', Method: 'GET', Header: {X: ['1', '2']}, TLSSkipVerify: true,
                             Interval: '1m30s', Timeout: '1s', DeregisterCriticalServiceAfter: '30s'}"""));
                })
                .updating(
                        "{address: 'web', weights: {warning: 0, passing: 1}, meta: {'external-source': 'terraform'}, checks: [%s]}"
                                .formatted(CHECK.replace(
                                        "}", ", status: 'passing', deregisterCriticalServiceAfter: '0s'}")))
                .removing("port", "tags", "meta", "weights", "enableTagOverride", "checks")
                .replacing("{serviceId: 'web-2'}")
                .drifting(resource -> catalog.deregister(name, "CheckID: 'web'"))
                .deletedBy(resource -> catalog.deregister(name, "ServiceID: 'web'"))
                .importedBy(resource -> name + "/web");
    }

    private String service(String more) {
        return "{name: 'db', node: '%s', %s}".formatted(node, more);
    }

    private Managed created(String more) {
        catalog.register(node, "");
        return cluster.plugin().create(SERVICE, service(more));
    }

    @Test
    void anUpdateKeepsACheckPassingWithItsOutput() {
        Managed resource = created("checks: [%s]".formatted(CHECK));
        ObjectNode check = (ObjectNode) catalog.checks(node).get(0);
        catalog.register(node, "Check: " + check.put("Status", "passing").put("Output", "fine"));
        Plugin plugin = cluster.plugin();

        resource.in(plugin).up(service("tags: ['new'], checks: [%s]".formatted(CHECK.replace("90s", "5s"))));

        JsonNode stored = catalog.checks(node).get(0);
        assertThat(stored.path("Status").asText()).isEqualTo("passing");
        assertThat(stored.path("Output").asText()).isEqualTo("fine");
        assertThat(stored.path("ServiceTags")).isEqualTo(Props.json("['new']"));
        assertThat(stored.at("/Definition/Interval").asText()).isEqualTo("5s");
        assertThat(plugin.warnings()).isEmpty();
    }

    @Test
    void anUpdateKeepsFieldsThatTransactionsDropAndChecksOfOthers() {
        Managed resource = created("");
        ObjectNode live = (ObjectNode) catalog.services(node).path("db");
        live.set("TaggedAddresses", Props.json("{wan: {Address: '192.0.2.9', Port: 1}}"));
        catalog.register(node, "Service: " + live + ", Check: {CheckID: 'theirs', ServiceID: 'db', Status: 'passing'}");

        resource.refresh();
        resource.up(service("port: 5432"));

        assertThat(catalog.services(node).at("/db/Port").asInt()).isEqualTo(5432);
        assertThat(catalog.services(node).at("/db/TaggedAddresses")).isEqualTo(live.get("TaggedAddresses"));
        assertThat(catalog.checks(node).findValuesAsText("Status")).containsExactly("passing");
    }

    @Test
    void aServiceOrChecksThatTheTokenCannotSeeAreNotGone() {
        Managed resource = created("checks: [%s]".formatted(CHECK));

        assertThatThrownBy(resource.in(cluster.pluginAllowed("node_prefix \"\" { policy = \"read\" }"))::refresh)
                .hasMessageContaining("service:read");
        assertThatThrownBy(resource.in(cluster.pluginAllowed("service \"db\" { policy = \"read\" }"))::refresh)
                .hasMessageContaining("node:read");
    }

    @Test
    void needsNoPermissionToWriteTheNode() {
        catalog.register(node, "");
        String rules = "node_prefix \"\" { policy = \"read\" } service \"db\" { policy = \"write\" }";

        Managed resource = cluster.pluginAllowed(rules).create(SERVICE, service("checks: [%s]".formatted(CHECK)));
        resource.up(service(""));
        assertThat(catalog.checks(node)).isEmpty();
        resource.in(cluster.pluginAllowed(rules)).destroy();
        assertThat(catalog.services(node)).isEmpty();
    }

    @Test
    void theOldSelfOfARenamedResourceSparesTheService() {
        Managed old = created("");
        Plugin run = cluster.plugin();

        run.resource(SERVICE, "renamed").up(service(""));
        old.in(run).destroy();

        assertThat(catalog.services(node).has("db")).isTrue();
        assertThat(run.warnings()).singleElement().asString().contains("service db", "already exists");
    }

    @Test
    void moreChecksThanATransactionHoldsAreAllStored() {
        created(IntStream.range(0, 70)
                .mapToObj(i -> CHECK.replace("'up'", "'c" + i + "'"))
                .collect(Collectors.joining(",", "checks: [", "]")));

        assertThat(catalog.checks(node)).hasSize(70);
    }

    @Test
    void aMissingNodeIsNamedEvenIfItVanishesDuringTheWrite() {
        Managed resource = cluster.plugin().resource(SERVICE);
        assertThatThrownBy(() -> resource.up(service("")))
                .hasMessageContaining("node names the node " + node + ", which does not exist");

        catalog.register(node, "");
        cluster.relay.intercept(1, Catalog::writes, (request, consul) -> {
            catalog.deregister(node, "");
            return consul.apply(request);
        });
        assertThatThrownBy(() -> resource.up(service(""))).hasMessageContaining("node " + node);
        assertThat(resource.exists()).isFalse();
    }

    @Test
    void mistakesAreRefusedTogether() {
        String inputs = service("meta: {'consul-x': '1', long: '%s'}, weights: {passing: 0, critical: 1}, checks: [%s]"
                .formatted("x".repeat(513), CHECK.replace("}", ", http: 'http://db/'}")));

        assertThat(cluster.plugin().resource(SERVICE).problems(inputs))
                .hasSize(5)
                .anyMatch(problem -> problem.startsWith("checks[0].http cannot be combined with tcp"));
        assertThatThrownBy(() -> cluster.plugin().importing(SERVICE, "db")).hasMessageContaining("<node>/<serviceId>");
    }

    @Test
    void aCheckIsRenamedRetaggedAndRemovedWithNoFieldThatATransactionLacks() {
        Managed resource = created("checks: [%s]".formatted(CHECK));
        String renamed = "checks: [%s]".formatted(CHECK.replace("'Up'", "'Alive'"));

        resource.up(service(renamed));
        resource.up(service("tags: ['new'], " + renamed));

        assertThat(catalog.checks(node).at("/0/Name").asText()).isEqualTo("Alive");
        assertThat(catalog.checks(node).at("/0/ServiceTags")).isEqualTo(Props.json("['new']"));
        resource.up(service(""));
        assertThat(catalog.checks(node)).isEmpty();
    }

    @Test
    void aNewNameUnderTheSameIdKeepsTheChecksAsTheyStand() {
        String more = "serviceId: 'one', checks: [%s]".formatted(CHECK);
        Managed resource = created(more);
        ObjectNode check = (ObjectNode) catalog.checks(node).get(0);
        catalog.register(
                node,
                "Checks: [%s, {CheckID: 'theirs', ServiceID: 'one', Status: 'warning'}]"
                        .formatted(check.put("Status", "passing")));

        resource.in(cluster.plugin()).up(service(more).replace("'db'", "'store'"));

        assertThat(catalog.services(node).at("/one/Service").asText()).isEqualTo("store");
        assertThat(catalog.checks(node).findValuesAsText("ServiceName")).containsExactly("store", "store");
        assertThat(catalog.checks(node).findValuesAsText("Status")).containsExactlyInAnyOrder("warning", "passing");
    }

    @Test
    void aNewNameThatTheTokenMayNotWriteLeavesTheService() {
        String more = "serviceId: 'one', checks: [%s]".formatted(CHECK);
        Managed resource = created(more)
                .in(cluster.pluginAllowed(
                        "node_prefix \"\" { policy = \"read\" } service \"db\" { policy = \"write\" }"));

        assertThatThrownBy(() -> resource.up(service(more).replace("'db'", "'store'")))
                .hasMessageContaining("service:write");

        assertThat(catalog.services(node).at("/one/Service").asText()).isEqualTo("db");
        assertThat(catalog.checks(node)).hasSize(1);
    }

    @Test
    void anImportDoesNotPinTheStateOfACheck() {
        created("checks: [%s]".formatted(CHECK.replace("}", ", status: 'passing'}")));

        Managed imported = cluster.plugin().importing(SERVICE, node + "/db");

        assertThat(imported.output("checks[0].status").text()).isEqualTo("passing");
        assertThat(imported.state().inputs().get("checks").get(0).fields())
                .containsKey("checkId")
                .doesNotContainKey("status");
    }
}
