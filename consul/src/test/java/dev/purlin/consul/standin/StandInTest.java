package dev.purlin.consul.standin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.Cluster;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.ConsulContract;
import dev.purlin.testkit.ConsulVersion;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The stand-in, the contract and the version check notice what they are there for. */
class StandInTest {
    private final JsonNode description = description();

    private static JsonNode description() {
        try {
            return Json.parse(Files.readAllBytes(Tools.shared(ConsulContract.FILE)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Relay.Asked put(String path, String body) {
        return new Relay.Asked("PUT", "/v1/" + path, Map.of(), Json.text(Props.json(body)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        txn              | [{Check: {Check: {Interval: ''}}}]            | [Check.Check.Interval is unknown]
        catalog/register | {Check: {Interval: ''}}                       | []
        acl/role/1       | {Policies: [{id: 1}]}                         | [Policies.id has the wrong type]
        config           | {Kind: 'service-defaults', mesh_gateway: {a: 1}} | [mesh_gateway.a is unknown]
        config           | {Kind: 'other'}                               | [Kind is unknown]
        other            | {}                                            | [the operation is unknown]
        """)
    void theContractNamesEachFault(String path, String body, String faults) {
        assertThat(ConsulContract.find().orElseThrow().faults(put(path, body))).hasToString(faults);
    }

    @Test
    void aFieldThatATransactionLacksIsRefusedAndFailsTheTest() {
        Cluster cluster = Cluster.of(CatalogRoutes.install(new StandIn()));

        assertThatThrownBy(() -> cluster.api.put("txn", "[{Check: {Verb: 'set', Check: {Interval: ''}}}]"))
                .hasMessageEndingWith("400 Failed to parse body: json: unknown field \"Interval\"");
        assertThatThrownBy(cluster::close).hasMessageContaining("PUT /v1/txn: Check.Check.Interval is unknown");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "service-defaults",
                "service-intentions",
                "service-resolver",
                "service-router",
                "service-splitter",
                "mesh",
                "tcp-route",
                "exported-services",
                "inline-certificate"
            })
    void anEntryTakesEveryFieldOfTheClientsType(String kind) {
        JsonNode full = sample(description.path("configEntryKinds").path(kind));

        assertThat(EntryStructs.decode(kind, full).fieldNames())
                .toIterable()
                .containsAll(full.propertyStream().map(Map.Entry::getKey).toList());
    }

    private JsonNode sample(JsonNode type) {
        if (type.isObject()) {
            return type.has("list")
                    ? Json.array().add(sample(type.get("list")))
                    : Json.object().set("key", sample(type.get("map")));
        }
        if (!type.asText().startsWith("#")) {
            return Props.json(type.asText().equals("boolean") ? "true" : "1");
        }
        ObjectNode object = Json.object();
        description
                .path("types")
                .path(type.asText().substring(1))
                .properties()
                .forEach(field -> object.set(field.getKey(), sample(field.getValue())));
        return object;
    }

    @ParameterizedTest
    @CsvSource({"Consul v1.7.3, 1.7, 1.11", "Consul v1.22.0-rc1, 1.9, 1.7+ent", "Consul v2.0.1+ent, 1.11+ent, 2.1"})
    void aVersionHasWhatCameBeforeIt(String printed, String had, String lacked) {
        ConsulVersion version = ConsulVersion.parse(printed + "\nProtocol 2 spoken by default");

        assertThat(version.isAtLeast(had)).isTrue();
        assertThat(version.isAtLeast(lacked)).isFalse();
    }
}
