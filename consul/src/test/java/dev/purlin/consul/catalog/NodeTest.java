package dev.purlin.consul.catalog;

import static dev.purlin.consul.catalog.Catalog.NODE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulSuite;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay;
import dev.purlin.testkit.Scenario;
import dev.purlin.testkit.Step;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class NodeTest extends ConsulSuite {
    private final Catalog catalog = new Catalog(api);
    private final String node = unique();
    private final String inputs = "{name: '%s', address: '192.0.2.1'}".formatted(node);

    @Override
    protected Scenario scenario(String name) {
        return new Scenario(NODE, "{name: '%s', address: '192.0.2.1', meta: {rack: 'a'}}".formatted(name))
                .storedAs(resource -> {
                    assertThat(resource.id()).isEqualTo(name + "-192.0.2.1");
                    assertThat(catalog.node(name).path("Address").asText()).isEqualTo("192.0.2.1");
                    assertThat(catalog.node(name).path("Meta")).isEqualTo(Props.json("{rack: 'a'}"));
                })
                .updating("{address: '192.0.2.2', meta: {rack: 'b'}}")
                .removing("meta")
                .replacing("{name: '%s-moved'}".formatted(name))
                .drifting(resource -> catalog.register(name, "NodeMeta: {rack: 'z'}"))
                .deletedBy(resource -> catalog.deregister(name, ""));
    }

    @Test
    void anImportByNameKeepsTheNameAsItsId() {
        catalog.register(node, "");

        Managed imported = cluster.plugin().importing(NODE, node);

        assertThat(imported.id()).isEqualTo(node);
        assertThat(imported.preview(inputs).op()).isEqualTo(Step.Op.SAME);
    }

    @Test
    void aNodeThatTheTokenCannotSeeIsNotGone() {
        Managed hidden = cluster.plugin().create(NODE, inputs).in(cluster.pluginAllowed(""));

        assertThatThrownBy(hidden::refresh).hasMessageContainingAll(node, "node:read");
        assertThatThrownBy(hidden::destroy).hasMessageContaining("node:read");
        catalog.deregister(node, "");
        assertThat(hidden.refresh()).isFalse();
    }

    @Test
    void aTokenThatMayOnlyReadIsToldWhatItLacks() {
        Plugin reader = cluster.pluginAllowed("node_prefix \"\" { policy = \"read\" }");

        assertThatThrownBy(() -> reader.create(NODE, inputs)).hasMessageContaining("node:write");
    }

    @Test
    void aNewAddressKeepsTheServicesAndWhatWasNotDeclared() {
        Plugin plugin = cluster.plugin();
        Managed resource = plugin.create(NODE, inputs);
        catalog.register(node, "TaggedAddresses: {wan: '192.0.2.9'}, Service: {Service: 'db', Address: '192.0.2.1'}");

        assertThat(resource.up(inputs.replace(".1'", ".2'")).op()).isEqualTo(Step.Op.UPDATE);

        assertThat(catalog.node(node).path("Address").asText()).isEqualTo("192.0.2.2");
        assertThat(catalog.node(node).at("/TaggedAddresses/wan").asText()).isEqualTo("192.0.2.9");
        assertThat(catalog.services(node).has("db")).isTrue();
        assertThat(plugin.warnings()).singleElement().asString().contains("old address: db");
    }

    @Test
    void theOldSelfOfARenamedResourceSparesTheNode() {
        Managed old = cluster.plugin().create(NODE, inputs);
        Plugin run = cluster.plugin();

        run.resource(NODE, "renamed").up(inputs);
        old.in(run).destroy();

        assertThat(catalog.node(node).isObject()).isTrue();
        assertThat(run.warnings()).singleElement().asString().contains("already exists");
    }

    @Test
    void aBusyAgentAndALostReplyAreWaitedOut() {
        var attempts = new AtomicInteger();
        cluster.relay.intercept(2, Catalog::writes, (request, consul) -> {
            if (attempts.incrementAndGet() == 1) {
                return Relay.Answer.text(429, "");
            }
            assertThat(consul.apply(request).status()).isEqualTo(200);
            return Relay.Answer.DROP;
        });
        Plugin plugin = cluster.plugin();

        assertThat(plugin.create(NODE, inputs).refresh()).isTrue();
        assertThat(attempts).hasValue(2);
        assertThat(plugin.warnings()).isEmpty();
    }

    @Test
    void anEditBetweenTheReadAndTheWriteSurvives() {
        Managed resource = cluster.plugin().create(NODE, inputs);
        cluster.relay.intercept(1, Catalog::writes, (request, consul) -> {
            catalog.register(node, "NodeMeta: {theirs: '1'}");
            return consul.apply(request);
        });

        resource.up(inputs.replace("}", ", meta: {ours: '1'}}"));

        assertThat(catalog.node(node).path("Meta")).isEqualTo(Props.json("{theirs: '1', ours: '1'}"));
    }

    @Test
    void aRotatedTokenUpdatesWithTheNewOneAndReadsWithTheProviders() {
        String rules = "node \"%s\" { policy = \"write\" }".formatted(node);
        JsonNode old = Cluster.server().token(rules);
        String next = Cluster.server().token(rules).path("SecretID").asText();
        String with = inputs.replace("}", ", token: '%s'}");
        Managed resource = cluster.plugin()
                .create(NODE, with.formatted(old.path("SecretID").asText()));
        api.delete("acl/token/" + old.path("AccessorID").asText());

        assertThat(resource.in(cluster.plugin()).refresh()).isTrue();
        cluster.relay.forget();
        resource.in(cluster.plugin()).up(with.formatted(next));
        assertThat(cluster.relay.writes())
                .isNotEmpty()
                .allMatch(write -> next.equals(write.headers().get("x-consul-token")));
        resource.in(cluster.plugin()).destroy();
        assertThat(catalog.node(node).isMissingNode()).isTrue();
    }

    @Test
    void listsLeaveOutWhatAgentsOwn() {
        catalog.register(node, "Service: {Service: 'db'}");
        Plugin plugin = cluster.plugin();

        assertThat(plugin.list(NODE)).contains(node).noneMatch(id -> id.startsWith("server-"));
        assertThat(plugin.list(Catalog.SERVICE)).contains(node + "/db").noneMatch(id -> id.endsWith("/consul"));
    }
}
