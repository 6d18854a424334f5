package dev.purlin.consul.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulFill;
import dev.purlin.consul.OnEachConsul;
import dev.purlin.kit.value.Value;
import dev.purlin.testkit.Api;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import java.util.Map;
import org.junit.jupiter.api.Test;

@OnEachConsul(since = OnEachConsul.NONE)
class ExportedServicesTest extends MeshSuite {
    private final Api v2 = new Api(cluster.relay.address() + "/api/multicluster/v2/exportedservices/", Map.of());

    ExportedServicesTest() {
        super("ConfigEntryV2ExportedServices", Cluster.of(standIn()));
    }

    private static String inputs(String name, String service) {
        return "{kind: 'ExportedServices', name: '%s', partition: 'default', services: ['%s'], peerConsumers: ['east']}"
                .formatted(name, service);
    }

    @Override
    protected Scenario scenario(String name) {
        return new Scenario(token, inputs(name, "web"))
                .storedAs(entry -> {
                    assertThat(entry.id()).isEqualTo("ExportedServicesdefaultdefault" + name);
                    assertThat(v2.get(name).path("data"))
                            .isEqualTo(Props.json("{services: ['web'], consumers: [{peer: 'east'}]}"));
                })
                .updating("{services: ['db'], samenessGroupConsumers: ['all']}")
                .removing("peerConsumers")
                .replacing("{name: '%s-B'}".formatted(name))
                .drifting(entry -> v2.put(name, "{data: {services: ['web']}}"))
                .deletedBy(entry -> v2.delete(name))
                .importedBy(entry -> "ExportedServices/" + name);
    }

    @Test
    void everyFieldArrivesAndComesBack() {
        ConsulFill.of(cluster, token)
                .variant("{kind: 'ExportedServices'}")
                .variant("{kind: 'NamespaceExportedServices', services: null}")
                .variant("{kind: 'PartitionExportedServices', services: null, namespace: null}")
                .unsent("they are the path, which the import proves", "kind", "name")
                .named("""
                        {services: 'data.services', peerConsumers: 'data.consumers.*.peer',
                         partitionConsumers: 'data.consumers.*.partition', samenessGroupConsumers: 'data.consumers.*.samenessGroup'}""")
                .importedBy(entry ->
                        ConsulFill.tenancy(entry) + entry.output("kind").text() + "/"
                                + entry.output("name").text())
                .verify();
    }

    @Test
    void anEditBetweenTheReadAndTheWriteSurvives() {
        Managed entry = cluster.plugin().create(token, inputs("a", "web"));
        cluster.relay.intercept(1, request -> request.method().equals("PUT"), (request, consul) -> {
            v2.put(
                    "a",
                    "{metadata: {by: 'them'}, data: {services: ['web'], consumers: [{peer: 'east'}, {partition: 'eu'}]}}");
            return consul.apply(request);
        });
        entry.up(inputs("a", "db"));
        assertThat(v2.get("a").path("data"))
                .isEqualTo(Props.json("{services: ['db'], consumers: [{peer: 'east'}, {partition: 'eu'}]}"));
        assertThat(v2.get("a").at("/metadata/by").asText()).isEqualTo("them");
    }

    @Test
    void isListedAndReadByAFunction() {
        cluster.plugin().create(token, inputs("a", "web"));
        Value found = cluster.plugin()
                .invoke(
                        "consul:index/getConfigEntryV2ExportedServices:getConfigEntryV2ExportedServices",
                        "{kind: 'ExportedServices', name: 'a'}");
        assertThat(found.get("id").text()).isEqualTo(v2.get("a").at("/id/uid").asText());
        assertThat(found.get("services")).isEqualTo(Props.of("['web']"));
        assertThat(found.get("peerConsumers")).isEqualTo(Props.of("['east']"));
        assertThat(listed(ExportedServicesLifecycle::new)).containsExactly("default/default/ExportedServices/a");
    }

    @Test
    void aConsulWithoutTheApiIsToldApart() {
        Cluster.assumeBefore("1.17");
        try (Cluster old = Cluster.real()) {
            assertThatThrownBy(() -> old.plugin().create(token, inputs("a", "web")))
                    .hasMessageContaining("needs a Consul with the v2 resource API");
        }
    }
}
