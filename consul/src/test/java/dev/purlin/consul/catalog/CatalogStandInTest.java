package dev.purlin.consul.catalog;

import static dev.purlin.consul.catalog.Catalog.ENTRY;
import static dev.purlin.consul.catalog.Catalog.NODE;
import static dev.purlin.consul.catalog.Catalog.SERVICE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.Cluster;
import dev.purlin.consul.standin.CatalogRoutes;
import dev.purlin.consul.standin.StandIn;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay;
import dev.purlin.testkit.Step;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What only a current Consul, or Consul Enterprise, does. */
class CatalogStandInTest {
    @RegisterExtension
    final Cluster cluster = Cluster.of(CatalogRoutes.install(new StandIn()));

    private final Catalog catalog = new Catalog(cluster.api);

    @Test
    void aServiceLivesInItsPartitionAndNamespace() {
        Plugin plugin = cluster.plugin("{namespace: 'other'}");
        plugin.create(NODE, "{name: 'n', address: 'a', partition: 'p'}");
        String inputs =
                "{name: 'db', node: 'n', partition: 'p', namespace: 'team', checks: [{checkId: 'c', name: 'c', interval: '1s', timeout: '1s'}]}";
        Managed service = plugin.create(SERVICE, inputs);

        assertThat(catalog.services("n?partition=p&ns=team").has("db")).isTrue();
        assertThat(catalog.checks("n?partition=p&ns=team")).hasSize(1);
        assertThat(catalog.node("n").isMissingNode()).isTrue();
        assertThat(plugin.importing(SERVICE, "p/team/n/db").preview(inputs).op())
                .isEqualTo(Step.Op.SAME);
        assertThat(plugin.invoke(
                                "consul:index/getService:getService",
                                "{name: 'db', queryOptions: [{partition: 'p', namespace: 'team'}]}")
                        .get("services")
                        .items())
                .hasSize(1);
        service.in(cluster.plugin()).destroy();
        assertThat(catalog.services("n?partition=p&ns=team")).isEmpty();
    }

    @Test
    void anUpdateKeepsANodesLocality() {
        Managed node = cluster.plugin().create(NODE, "{name: 'n', address: '192.0.2.1'}");
        catalog.register("n", "Locality: {Region: 'north'}");

        node.up("{name: 'n', address: 'new', meta: {a: '1'}}");

        assertThat(catalog.node("n").at("/Locality/Region").asText()).isEqualTo("north");
        assertThat(catalog.node("n").path("Address").asText()).isEqualTo("new");
        assertThat(catalog.node("n").path("Meta")).isEqualTo(Props.json("{a: '1'}"));
    }

    @Test
    void filteredResultsAreWarnedOfAndKeepANodeInPlace() {
        Managed entry = cluster.plugin().create(ENTRY, "{node: 'n', address: 'a'}");
        cluster.relay.intercept((request, consul) -> {
            Relay.Answer answer = consul.apply(request);
            return new Relay.Answer(
                    answer.status(), Map.of("X-Consul-Results-Filtered-By-ACLs", "true"), answer.body());
        });
        Plugin plugin = cluster.plugin();

        entry.in(plugin).destroy();

        assertThat(plugin.invoke("consul:index/getNodes:getNodes", "{}").get("nodeNames"))
                .isEqualTo(Props.of("['n']"));
        assertThat(plugin.warnings()).hasSize(2).last().asString().contains("some results are left out");
    }

    @Test
    void theCopyOfACheckIntervalFollowsItsDefinition() {
        catalog.register("n", "");
        String inputs = "{name: 'db', node: 'n', checks: [{checkId: 'c', name: 'c', interval: '%s', timeout: '1s'}]}";
        Managed service = cluster.plugin().create(SERVICE, inputs.formatted("5s"));
        catalog.register("n", "Check: " + ((ObjectNode) catalog.checks("n").get(0)).put("Interval", "5s"));

        service.up(inputs.formatted("9s"));

        assertThat(catalog.checks("n").findValuesAsText("Interval")).containsExactly("9s", "9s");
    }
}
