package dev.purlin.consul.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.consul.Cluster;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class ServiceDefaultsTest extends MeshSuite {
    ServiceDefaultsTest() {
        super("ConfigEntryServiceDefaults", Cluster.real());
    }

    @Override
    protected Scenario scenario(String name) {
        return entry(
                        "service-defaults",
                        name,
                        "protocol: 'HTTP', externalSni: 'a.example', meshGateways: [{mode: 'local'}], exposes: [{paths: [{path: '/m', localPathPort: 80, listenerPort: 81}]}]",
                        "{Protocol: 'http', ExternalSNI: 'a.example', MeshGateway: {Mode: 'local'}, Expose: {Paths: [{Path: '/m', LocalPathPort: 80, ListenerPort: 81, ParsedFromCheck: false}]}}",
                        "{Protocol: 'grpc'}")
                .updating("{protocol: 'tcp', exposes: [{}]}")
                .removing("externalSni", "meshGateways");
    }

    @Test
    void anOlderConsulsRefusalNamesThePropertyAndTheVersion() {
        Cluster.assumeBefore("1.16");
        assertThatThrownBy(
                        () -> cluster.plugin().create(token, "{protocol: 'tcp', exposes: [], mutualTlsMode: 'strict'}"))
                .hasMessageContaining("mutualTlsMode needs Consul 1.16 or later");
    }

    @Test
    void aCreateOverwritesAndWarns() {
        String name = unique();
        speakHttp(name);
        Plugin plugin = cluster.plugin();
        plugin.create(token, "{name: '%s', protocol: 'grpc', exposes: []}".formatted(name));
        assertThat(api.get("config/service-defaults/" + name).path("Protocol").asText())
                .isEqualTo("grpc");
        assertThat(plugin.warnings()).singleElement().asString().contains(name, "overwritten");
        assertThat(listed(consul -> new TypedEntries<>(consul, "service-defaults", ServiceDefaults.class)))
                .contains(name);
    }

    @Test
    void anEditBetweenTheReadAndTheWriteSurvivesOrStopsTheUpdate() {
        String inputs = "{name: '" + unique() + "', exposes: [], protocol: '%s'}";
        Managed entry = cluster.plugin().create(token, inputs.formatted("tcp"));
        String path = "config/service-defaults/" + entry.id();

        editBeforeTheNextWrite(path, "{ExternalSNI: 'theirs'}");
        entry.up(inputs.formatted("http"));
        assertThat(api.get(path).path("ExternalSNI").asText()).isEqualTo("theirs");
        assertThat(api.get(path).path("Protocol").asText()).isEqualTo("http");

        editBeforeTheNextWrite(path, "{Protocol: 'grpc'}");
        assertThatThrownBy(() -> entry.up(inputs.formatted("http2"))).hasMessageContaining("protocol changed outside");
        assertThat(api.get(path).path("Protocol").asText()).isEqualTo("grpc");
    }

    private void editBeforeTheNextWrite(String path, String fields) {
        cluster.relay.intercept(1, request -> request.method().equals("PUT"), (request, consul) -> {
            edit(api, path, fields);
            return consul.apply(request);
        });
    }

    @Test
    void theOldSelfOfARenamedResourceSparesTheEntry() {
        String name = unique();
        Managed old =
                cluster.plugin().create(token("ConfigEntry"), "{kind: 'service-defaults', name: '%s'}".formatted(name));
        Plugin run = cluster.plugin();
        run.create(token, "{name: '%s', protocol: 'http', exposes: []}".formatted(name));
        old.in(run).destroy();
        assertThat(api.status("config/service-defaults/" + name)).isEqualTo(200);
    }
}
