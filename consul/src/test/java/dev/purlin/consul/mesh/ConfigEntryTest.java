package dev.purlin.consul.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.consul.Cluster;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigEntryTest extends MeshSuite {
    ConfigEntryTest() {
        super("ConfigEntry", Cluster.real());
    }

    static String json(String relaxed) {
        return Props.quote(Json.text(Props.json(relaxed)));
    }

    static String inputs(String kind, String name, String body) {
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
                .importedBy(entry -> "service-defaults/" + name)
                .clashing(
                        "{configJson: " + json("{Protocol: 'grpc'}") + "}",
                        "{configJson: " + json("{Protocol: 'http2'}") + "}")
                .without(
                        "the body is one value, so a new field in it is an edit",
                        Scenario.Part.EDIT_THAT_STAYS,
                        Scenario.Part.UNKNOWN_FIELD);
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
        cluster.sendsUnknown("Protocl");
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
        assertThat(found.get("configJson").text())
                .startsWith("{\"Expose\":{},\"MeshGateway\":{},\"Protocol\":\"http\"")
                .doesNotContain("Hash", "Index", "Kind", name);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        {Config: {a: null}}                      | Config.a
        {config: {a: [{b: null}]}}               | config.a[0].b
        {Routes: [{}, null]}                     | Routes[1]
        {Failover: {v1: null}}                   | Failover.v1
        {Failover: {v1: {Datacenters: [null]}}}  | Failover.v1.Datacenters[0]
        """)
    void aNullElementIsRefusedAtPreviewButANullFieldIsNot(String body, String place) {
        assertThat(problems(inputs("service-resolver", "web", body)))
                .singleElement()
                .asString()
                .contains("configJson has a null at " + place + ",");
        assertThat(problems(inputs("service-resolver", "web", "{Meta: null, Failover: {v1: {Datacenters: null}}}")))
                .isEmpty();
    }

    @Test
    void jsonNestsAsDeepAsStatedAndNoDeeper() {
        String inputs = "{kind: 'proxy-defaults', name: 'global', configJson: '{\"Config\": {\"a\": %s}}'}";
        String deepest = "[".repeat(998) + "%d" + "]".repeat(998);
        Managed entry = cluster.plugin().create(token, inputs.formatted(deepest.formatted(1)));

        entry.up(inputs.formatted(deepest.formatted(2)));
        entry.refresh();

        assertThat(Json.text(api.get("config/proxy-defaults/global").at("/Config/a")))
                .isEqualTo(deepest.formatted(2));
        assertThat(entry.preview(inputs.formatted(deepest.formatted(2))).changes())
                .isEmpty();
        assertThat(problems(inputs.formatted("[" + deepest.formatted(1) + "]")))
                .singleElement()
                .asString()
                .contains("configJson", "1,000 levels");
        entry.in(cluster.plugin()).destroy();
    }
}
