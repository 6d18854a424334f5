package dev.purlin.consul.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.Cluster;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.ConsulContract;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class EntryFieldsTest {
    @RegisterExtension
    final Cluster cluster = Cluster.real();

    private List<String> warnings(String kind, JsonNode body) {
        Plugin plugin = cluster.plugin("{preflight: 'off'}");
        String name = Map.of("proxy-defaults", "global", "mesh", "mesh").getOrDefault(kind, "a");
        assertThat(plugin.resource(MeshSuite.token("ConfigEntry"))
                        .problems("{kind: '%s', name: '%s', configJson: %s}"
                                .formatted(kind, name, Props.quote(Json.text(body)))))
                .isEmpty();
        return plugin.warnings();
    }

    /** A body with every field of the type, and a stray one in each block. */
    private static JsonNode full(JsonNode types, JsonNode type, AtomicInteger strays) {
        if (type.has("list") || type.has("map")) {
            JsonNode item = full(types, type.valueStream().findFirst().orElseThrow(), strays);
            return type.has("list") ? Json.array().add(item) : Json.object().set("own", item);
        }
        if (!type.asText().startsWith("#")) {
            return Json.object().textNode("");
        }
        ObjectNode block = Json.object().put("Stray" + strays.incrementAndGet(), 1);
        types.path(type.asText().substring(1))
                .propertyStream()
                .filter(field -> !field.getKey().equals("Status"))
                .forEach(field -> block.set(field.getKey(), full(types, field.getValue(), strays)));
        return block;
    }

    @Test
    void everyKindHasTheFieldsOfConsulsOwnTypesAndNoOthers() throws IOException {
        JsonNode contract = Json.parse(Files.readAllBytes(Tools.shared(ConsulContract.FILE)));

        assertThat(contract.path("configEntryKinds").properties()).hasSize(19).allSatisfy(kind -> {
            var strays = new AtomicInteger();
            JsonNode body = full(contract.path("types"), kind.getValue(), strays);
            assertThat(warnings(kind.getKey(), body))
                    .allMatch(warning -> warning.contains("Stray"))
                    .hasSize(strays.get());
        });
    }

    @Test
    void aTypoGetsAHintAndConsulsOtherSpellingsNone() {
        assertThat(warnings(
                        "service-router",
                        Props.json("{routes: {match: [{http: {path_prefix: '/', path_prefx: '/'}}]}}")))
                .containsExactly(
                        "configJson has the field routes.match.http.path_prefx, which Purlin does not know and passes on; did you mean PathPrefix?");
        assertThat(warnings("service-defualts", Json.object()))
                .singleElement()
                .asString()
                .endsWith("did you mean service-defaults?");
    }

    @Test
    void proxyDefaultsKeepTheirListsOnARealServer() {
        String inputs = "{meshGateway: {mode: 'local'}, config: {local_connect_timeout_ms: '5', envoy_stats_tags: %s}}"
                .formatted(Props.quote("[ \"a=b\", \"c=d\" ]"));
        try (ConsulServer server = ConsulServer.start("{}");
                Cluster own = new Cluster(server.address())) {
            Managed entry = own.plugin().create(MeshSuite.token("ConfigEntryProxyDefaults"), inputs);
            entry.refresh();

            assertThat(own.api.get("config/proxy-defaults/global").at("/Config/envoy_stats_tags"))
                    .isEqualTo(Props.json("['a=b', 'c=d']"));
            assertThat(entry.preview(inputs).changes()).isEmpty();
        }
    }
}
