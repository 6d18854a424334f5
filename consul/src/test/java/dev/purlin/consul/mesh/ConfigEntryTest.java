package dev.purlin.consul.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulFill;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay;
import dev.purlin.testkit.Scenario;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigEntryTest extends MeshSuite {
    ConfigEntryTest() {
        super("ConfigEntry", Cluster.real());
    }

    private static String json(String relaxed) {
        return Props.quote(Json.text(Props.json(relaxed)));
    }

    private static String inputs(String kind, String name, String body) {
        return "{kind: '%s', name: '%s', configJson: %s}".formatted(kind, name, json(body));
    }

    @Override
    protected Scenario scenario(String name) {
        return entry(
                        "service-defaults",
                        name,
                        "kind: 'service-defaults', configJson: "
                                + json("{protocol: 'http', mesh_gateway: {mode: 'local'}}"),
                        "{Protocol: 'http', MeshGateway: {Mode: 'local'}}",
                        "{ExternalSNI: 'theirs'}")
                .updating("{configJson: " + json("{Protocol: 'GRPC', Expose: {Checks: false}}") + "}")
                .removing("configJson")
                .importedBy(entry -> "service-defaults/" + name);
    }

    @Test
    void everyFieldArrivesAndComesBack() {
        onStandIn(current -> ConsulFill.of(current, token)
                .with("{kind: 'service-defaults', configJson: " + json("{ExternalSNI: 'sni{n}'}") + "}")
                .named("{configJson: 'body'}")
                .importedBy(entry -> ConsulFill.tenancy(entry) + "service-defaults/"
                        + entry.output("name").text())
                .verify());
    }

    @Test
    void weightsThatConsulRoundsAreNoChangeButAnEditIs() {
        String name = unique();
        speakHttp(name, name + "-b");
        String splits = "{Splits: [{Weight: %s}, {Weight: %s, Service: '" + name + "-b'}]}";
        String inputs = inputs("service-splitter", name, splits.formatted(33.333, 66.667));
        Managed entry = cluster.plugin().create(token, inputs);
        entry.refresh();
        assertThat(entry.preview(inputs).changes()).isEmpty();

        edit(api, "config/service-splitter/" + name, splits.formatted(50, 50));
        entry.refresh();
        assertThat(entry.preview(inputs).changes()).containsOnlyKeys("configJson");
    }

    @Test
    void aWriteWhoseReplyIsLostIsRecognisedInConsulsForm() {
        String name = unique();
        Plugin plugin = cluster.plugin();
        Managed entry = plugin.create(token, inputs("service-resolver", name, "{}"));
        cluster.relay.intercept(1, request -> request.method().equals("PUT"), (request, consul) -> {
            assertThat(consul.apply(request).body().strip()).isEqualTo("true");
            return Relay.Answer.DROP;
        });
        entry.up(inputs("service-resolver", name, "{connect_timeout: '90s'}"));
        assertThat(api.get("config/service-resolver/" + name)
                        .path("ConnectTimeout")
                        .asText())
                .isEqualTo("1m30s");
        assertThat(plugin.warnings()).isEmpty();
    }

    @Test
    void consulNamesAMistypedField() {
        String name = unique();
        assertThatThrownBy(() -> cluster.plugin().create(token, inputs("service-defaults", name, "{Protocl: 'http'}")))
                .hasMessageContaining("Protocl");
        assertThat(api.status("config/service-defaults/" + name)).isEqualTo(404);
    }

    @Test
    void mistakesAreRefusedAtPreview() {
        assertThat(problems("{kind: 'service-defaults', configJson: '{\\n  \"Protocol\" 1}'}"))
                .singleElement()
                .asString()
                .contains("configJson is not valid JSON", "line 2, column 14");
        assertThat(problems("{kind: 'proxy-defaults', name: 'web'}"))
                .singleElement()
                .asString()
                .contains("name must be global");
        assertThatThrownBy(() -> cluster.plugin().importing(token, "web")).hasMessageContaining("<kind>/<name>");
    }

    @Test
    void zeroAndFalseCountInsideAProxysConfig() {
        Managed entry = cluster.plugin().create(token, inputs("proxy-defaults", "global", "{Config: {a_b: false}}"));
        assertThat(entry.preview(inputs("proxy-defaults", "global", "{config: {a_b: false}, Expose: {}}"))
                        .changes())
                .isEmpty();
        assertThat(entry.preview(inputs("proxy-defaults", "global", "{Config: {ab: false}}"))
                        .changes())
                .isNotEmpty();
        assertThat(entry.preview(inputs("proxy-defaults", "global", "{}")).changes())
                .isNotEmpty();
        assertThat(listed(ConfigEntries::new)).containsExactly("proxy-defaults/global");
        entry.in(cluster.plugin()).destroy();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            mesh | mesh | {TransparentProxy: {MeshDestinationsOnly: true}}
            exported-services | eu | {Services: [{Name: 'web'}]}
            tcp-route | db | {Services: [{Name: 'db'}]}
            """)
    void kindsWithRulesOfTheirOwnImportWithoutAChange(String kind, String name, String body) {
        onStandIn(current -> {
            current.plugin().create(token, inputs(kind, name, body));
            Managed imported = current.plugin().importing(token, kind + "/" + name);
            assertThat(imported.id()).isEqualTo(kind + "-" + name);
            assertThat(imported.preview(inputs(kind, name, body)).changes()).isEmpty();
        });
    }

    @Test
    void aPrivateKeyMakesTheBodySecret() {
        onStandIn(current -> {
            Plugin plugin = current.plugin();
            String inputs =
                    inputs("inline-certificate", "tls", "{Certificate: 'public', PrivateKey: 'the-private-key'}");
            Managed entry = plugin.create(token, inputs);
            assertThat(List.of(
                            entry.output("configJson"),
                            entry.state().inputs().get("configJson"),
                            plugin.importing(token, "inline-certificate/tls").output("configJson"),
                            plugin.invoke(
                                            "consul:index/getConfigEntry:getConfigEntry",
                                            "{kind: 'inline-certificate', name: 'tls'}")
                                    .get("configJson")))
                    .allMatch(Value::hasSecret);

            current.relay.intercept((request, consul) -> Relay.Answer.text(500, "cannot parse the-private-key"));
            assertThatThrownBy(() -> current.plugin().create(token, inputs))
                    .hasMessageContaining("cannot parse [secret]");
        });
    }

    @Test
    void isReadByAFunction() {
        String name = unique();
        String query = "{kind: 'service-defaults', name: '%s'}".formatted(name);
        String function = "consul:index/getConfigEntry:getConfigEntry";
        assertThatThrownBy(() -> cluster.plugin().invoke(function, query))
                .hasMessageContaining(name + " does not exist");

        speakHttp(name);
        Value found = cluster.plugin().invoke(function, query);
        assertThat(found.get("id").text()).isEqualTo("service-defaults/" + name);
        assertThat(found.get("configJson"))
                .isEqualTo(new Value.Str("{\"Expose\":{},\"MeshGateway\":{},\"Protocol\":\"http\"}"));
    }
}
