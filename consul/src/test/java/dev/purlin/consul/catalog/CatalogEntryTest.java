package dev.purlin.consul.catalog;

import static dev.purlin.consul.catalog.Catalog.ENTRY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.consul.ConsulSuite;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class CatalogEntryTest extends ConsulSuite {
    private static final String INPUTS = """
            {node: '%s', address: '192.0.2.1',
             services: [{name: 'web', port: 80, tags: ['a']}, {name: 'db', id: 'db-1', address: 'db'}]}""";

    private final Catalog catalog = new Catalog(api);

    @Override
    protected Scenario scenario(String name) {
        return new Scenario(ENTRY, INPUTS.formatted(name))
                .storedAs(resource -> {
                    assertThat(resource.id()).isEqualTo(name + "-192.0.2.1-[db-1,web]");
                    assertThat(catalog.services(name).at("/web/Port").asInt()).isEqualTo(80);
                    assertThat(catalog.services(name).at("/web/Tags")).isEqualTo(Props.json("['a']"));
                    assertThat(catalog.services(name).at("/db-1/Address").asText())
                            .isEqualTo("db");
                })
                .updating("{token: '%s'}".formatted(ConsulServer.ROOT_TOKEN))
                .without(Scenario.Part.REMOVAL, "whatever Consul stores replaces the entry")
                .replacing("{address: '192.0.2.2'}")
                .drifting(resource -> catalog.deregister(name, "ServiceID: 'web'"))
                .deletedBy(resource -> catalog.deregister(name, ""))
                .importedBy(resource -> name)
                .without(
                        "an update writes nothing",
                        Scenario.Part.EDIT_THAT_STAYS,
                        Scenario.Part.EDIT_THAT_STOPS,
                        Scenario.Part.UNKNOWN_FIELD,
                        Scenario.Part.FAILED_UPDATE);
    }

    @Test
    void aDeleteLeavesTheNodeToOtherServices() {
        String node = unique();
        Managed entry = cluster.plugin().create(ENTRY, INPUTS.formatted(node));
        catalog.register(node, "Service: {Service: 'theirs'}");
        Plugin plugin = cluster.plugin();

        entry.refresh();
        entry.in(plugin).destroy();

        assertThat(catalog.services(node).findValuesAsText("ID")).containsExactly("theirs");
        assertThat(plugin.warnings()).singleElement().asString().contains("stays", "theirs");
    }

    @Test
    void aServiceOfAnotherNameUnderTheSameIdIsOverwritten() {
        String node = unique();
        catalog.register(node, "Service: {Service: 'old', ID: 'db-1'}");

        cluster.plugin().create(ENTRY, INPUTS.formatted(node));

        assertThat(catalog.services(node).at("/db-1/Service").asText()).isEqualTo("db");
    }
}
