package dev.purlin.consul.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.consul.Cluster;
import dev.purlin.consul.OnEachConsul;
import dev.purlin.kit.value.Value;
import dev.purlin.testkit.LifecycleSuite;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@OnEachConsul
class CatalogFunctionsTest {
    @RegisterExtension
    final Cluster cluster = Cluster.real();

    private final String name = LifecycleSuite.unique();
    private final Catalog catalog = new Catalog(cluster.api);
    private final Plugin plugin = cluster.plugin();

    /** Two instances of one service, each on a node of its own; only the first is healthy. */
    @BeforeEach
    void register() {
        String more =
                "NodeMeta: {test: '@', rack: '%s'}, Service: {Service: '@', Port: %d, Tags: %s}, Check: {CheckID: 'c', ServiceID: '@', Status: '%s'}"
                        .replace("@", name);
        catalog.register(name + "a", more.formatted("a", 80, "['z', '" + name + "']", "passing"));
        catalog.register(name + "b", more.formatted("b", 81, "['b']", "critical"));
    }

    private Value call(String function, String arguments) {
        return plugin.invoke("consul:index/" + function + ":" + function, arguments.replace("@", name));
    }

    private Value expected(String value) {
        return Props.of(value.replace("@", name));
    }

    @ParameterizedTest
    @ValueSource(strings = {"get", "getCatalog"})
    void nodesAndServicesAreListedUnderBothNames(String get) {
        String options = "{queryOptions: [{nodeMeta: {test: '@', rack: 'a'}}]}";
        Value nodes = call(get + "Nodes", options);
        Value services = call(get + "Services", options);
        Value service = call(get + "Service", "{name: '@', tag: 'z'}");

        assertThat(nodes.get("id").text()).isEqualTo("catalog-nodes-dc1");
        assertThat(nodes.get("nodes"))
                .isEqualTo(
                        expected(
                                "[{id: '@a', name: '@a', address: '192.0.2.1', meta: {test: '@', rack: 'a'}, taggedAddresses: {}}]"));
        assertThat(services.get("services")).isEqualTo(expected("{'@': '@ z'}"));
        assertThat(services.get("tags")).isEqualTo(expected("{'@': '@', z: '@'}"));
        assertThat(service.get("id").text()).isEqualTo("catalog-service-dc1-\"" + name + "\"-\"z\"");
        assertThat(service.get("services").items()).singleElement().satisfies(one -> {
            assertThat(one.get("address").text()).isEqualTo("192.0.2.1");
            assertThat(one.get("port")).isEqualTo(expected("'80'"));
            assertThat(one.get("enableTagOverride")).isEqualTo(expected("'false'"));
            assertThat(one.get("tags")).isEqualTo(expected("['@', 'z']"));
        });
    }

    @Test
    void filtersNarrowTheInstances() {
        assertThat(call("getService", "{name: '@', filter: 'ServicePort == 81'}")
                        .get("services")
                        .items())
                .extracting(one -> one.get("nodeName").text())
                .containsExactly(name + "b");
        for (String filter : List.of("filter: 'Service.Port == 81'", "tag: 'b'", "nodeMeta: {rack: 'b'}")) {
            assertThat(call("getServiceHealth", "{name: '@', passing: false, " + filter + "}")
                            .get("results")
                            .items())
                    .extracting(one -> one.get("checks").get(0).get("status").text())
                    .containsExactly("critical");
        }
    }

    @Test
    void queryOptionsReachTheServer() {
        call("getNodes", "{queryOptions: [{near: '_agent', waitIndex: 999999999, waitTime: '20ms'}]}");
        call("getNodes", "{queryOptions: [{requireConsistent: true}]}");
        call("getNodes", "{queryOptions: [{allowStale: false}]}");

        assertThat(cluster.relay.requests())
                .extracting(Relay.Asked::target)
                .containsSubsequence(
                        "/v1/catalog/nodes?near=_agent&index=999999999&wait=20ms&stale=",
                        "/v1/catalog/nodes?consistent=",
                        "/v1/catalog/nodes");
        String blind = Cluster.server().token("").path("SecretID").asText();
        assertThat(call("getNodes", "{queryOptions: [{token: '%s'}]}".formatted(blind))
                        .get("nodes")
                        .items())
                .isEmpty();
        assertThatThrownBy(
                        () -> call("getService", "{name: '@', datacenter: 'dc1', queryOptions: [{datacenter: 'far'}]}"))
                .hasMessageContaining("No path to datacenter");
        Cluster.assumeBefore("1.7+ent");
        assertThatThrownBy(() -> call("getServices", "{queryOptions: [{namespace: 'team'}]}"))
                .hasMessageContaining("Enterprise");
    }

    @Test
    void healthListsOnlyPassingInstancesByDefault() {
        assertThat(call("getServiceHealth", "{name: '@'}").get("results")).isEqualTo(expected("""
                [{nodes: [{id: '', name: '@a', address: '192.0.2.1', datacenter: 'dc1', meta: {test: '@', rack: 'a'}, taggedAddresses: {}}],
                  services: [{id: '@', name: '@', address: '', port: 80, tags: ['z', '@'], meta: {}}],
                  checks: [{id: 'c', name: '', node: '@a', status: 'passing', notes: '', output: '',
                            serviceId: '@', serviceName: '@', serviceTags: ['z', '@']}]}]"""));
    }

    @Test
    void healthWaitsForAPassingInstance() {
        assertThatThrownBy(() -> call("getServiceHealth", "{name: '@', tag: 'b', waitFor: '1ms'}"))
                .hasMessageContaining("no healthy instance after 1ms");
        cluster.relay.intercept(1, request -> request.path().contains("health"), (request, consul) -> {
            Relay.Answer none = consul.apply(request);
            catalog.deregister(name + "b", "CheckID: 'c'");
            return none;
        });

        assertThat(call("getServiceHealth", "{name: '@', tag: 'b', waitFor: '1m'}")
                        .get("results")
                        .items())
                .hasSize(1);
    }

    @Test
    void datacentersAreListed() {
        assertThat(call("getDatacenters", "{}")).isEqualTo(expected("{id: '-', datacenters: ['dc1']}"));
    }
}
