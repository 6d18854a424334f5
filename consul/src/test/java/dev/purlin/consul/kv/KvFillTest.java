package dev.purlin.consul.kv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulFill;
import dev.purlin.consul.OnEachConsul;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.LifecycleSuite;
import dev.purlin.testkit.Relay;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@OnEachConsul
class KvFillTest {
    @RegisterExtension
    final Cluster cluster = Cluster.real();

    private final String prefix = LifecycleSuite.unique() + "/";

    @Test
    void everyFieldOfKeyPrefix() {
        ConsulFill.of(cluster, Kv.PREFIX)
                .with("{pathPrefix: '" + prefix + "', '*.flags': 7}")
                .inSeparateRuns()
                .except("ValuesTest has them", "folder", "document", "subkeysBase64", "*.valueBase64")
                .freeText("subkeys", "subkeyCollection.value")
                .onWire(resource -> wire())
                .named(
                        "{pathPrefix: 'prefix', subkeys: 'values.{key}', subkeyCollection: 'operations.*', '*.path': 'name'}")
                .verify();
    }

    @Test
    void everyFieldOfKeys() {
        ConsulFill.of(cluster, Kv.KEYS)
                .with("{'keys.path': '" + prefix + "{n}', '*.flags': 7}")
                .onWire(resource -> wire())
                .inSeparateRuns()
                .except("ValuesTest has them", "*.valueBase64", "*.writeOnce")
                .freeText("keys.value", "keys.default")
                .named("{keys: 'operations.*', '*.path': 'Key'}")
                .unsent("they steer deletes and the var output", "keys.delete", "keys.name", "keys.default")
                .unreadable("keys.delete", "keys.name", "keys.default")
                .importedBy(resource ->
                        String.join(",", Json.of(resource.output("keys")).findValuesAsText("path")))
                .verify();
    }

    /** The write transaction with its values decoded, and its keys also split at the prefix. */
    private JsonNode wire() {
        Relay.Asked write =
                cluster.relay.requests().stream().filter(Kv::writes).findFirst().orElseThrow();
        ObjectNode wire = Json.object();
        wire.putObject("query").put("dc", write.query("dc").orElse(""));
        write.headers().forEach(wire.putObject("headers")::put);
        for (JsonNode operation : write.json().findValues("KV")) {
            String key = operation.path("Key").asText();
            String name = key.substring(key.indexOf('/') + 1);
            String value = new String(
                    Base64.getDecoder().decode(operation.path("Value").asText()), UTF_8);
            wire.put("prefix", key.substring(0, key.indexOf('/') + 1));
            wire.withObjectProperty("values").put(name, value);
            wire.withArrayProperty("operations")
                    .add(((ObjectNode) operation).put("Value", value).put("name", name));
        }
        return wire;
    }
}
