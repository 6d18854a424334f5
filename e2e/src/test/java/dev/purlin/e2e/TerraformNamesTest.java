package dev.purlin.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.Launched;
import dev.purlin.testkit.Project;
import dev.purlin.testkit.Tools;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import pulumirpc.Provider.GetMappingRequest;
import pulumirpc.Provider.GetMappingsRequest;

/** The mapping that Pulumi's converter is given, held against Terraform's own schema and the bridged plugins' mappings. */
class TerraformNamesTest {
    private final List<String> wrong = new ArrayList<>();

    private static JsonNode mapping(Path plugin, String provider) {
        try (Launched launched = Launched.start(plugin, Map.of())) {
            var rpc = launched.plugin().rpc();
            if (plugin.startsWith(Tools.root())) {
                assertThat(rpc.getMappings(GetMappingsRequest.newBuilder()
                                        .setKey("terraform")
                                        .build())
                                .getProvidersList())
                        .containsExactly(provider);
            }
            return Json.parse(rpc.getMapping(GetMappingRequest.newBuilder()
                            .setKey("terraform")
                            .setProvider(provider)
                            .build())
                    .getData()
                    .toByteArray());
        }
    }

    @Test
    void everyNameOfTheConsulProviderLeadsToOurs() {
        JsonNode ours = mapping(Tools.root().resolve("bin/pulumi-resource-consul"), "consul");
        JsonNode theirs;
        try (Project tofu = Project.tofu(Map.of())) {
            theirs = Json.parse(tofu.tofu("providers", "schema", "-json").out())
                    .path("provider_schemas")
                    .iterator()
                    .next();
        }
        compare("provider", theirs.at("/provider/block"), ours.at("/provider/schema"));
        Map.of("resource_schemas", "resources", "data_source_schemas", "dataSources")
                .forEach((section, own) -> {
                    assertThat(theirs.path(section)).isNotEmpty();
                    theirs.path(section)
                            .forEachEntry((name, schema) -> compare(
                                    name,
                                    schema.path("block"),
                                    ours.path("provider").path(own).path(name)));
                });

        assertThat(wrong).isEmpty();
        assertThat(ours.at("/resources/consul_key_prefix/tok").asText()).isEqualTo("consul:index/keyPrefix:KeyPrefix");
        assertThat(ours.at("/resources/consul_key_prefix/fields/subkey/name").asText())
                .isEqualTo("subkeyCollection");
    }

    private void compare(String path, JsonNode block, JsonNode ours) {
        block.path("attributes")
                .propertyStream()
                .map(Map.Entry::getKey)
                .filter(name -> !name.equals("id") && !ours.has(name))
                .forEach(name -> wrong.add(path + "." + name));
        block.path("block_types").forEachEntry((name, inner) -> {
            if (!ours.has(name)
                    || (inner.path("max_items").asInt() == 1) != ours.path(name).has("maxItems")) {
                wrong.add(path + "." + name);
            }
            compare(path + "." + name, inner.path("block"), ours.path(name).at("/element/resource"));
        });
    }

    @Test
    @EnabledIfEnvironmentVariable(named = HandBackTest.PLUGINS, matches = ".+")
    void proxmoxHasTheBridgesTokensAndStructure() {
        JsonNode ours = mapping(Tools.root().resolve("bin/pulumi-resource-proxmoxve"), "proxmox");
        JsonNode theirs = mapping(Path.of(System.getenv(HandBackTest.PLUGINS), "pulumi-resource-proxmoxve"), "proxmox");
        for (String section : List.of("resources", "dataSources")) {
            assertThat(theirs.path(section)).isNotEmpty();
            theirs.path(section).forEachEntry((name, info) -> {
                assertThat(ours.path(section).path(name).path("tok")).as(name).isEqualTo(info.path("tok"));
                compareStructure(
                        name,
                        theirs.path("provider").path(section).path(name),
                        ours.path("provider").path(section).path(name));
            });
        }
        assertThat(wrong).isEmpty();
    }

    private void compareStructure(String path, JsonNode theirs, JsonNode ours) {
        theirs.forEachEntry((name, field) -> {
            if (!name.equals("id")
                    && (!ours.has(name)
                            || (field.path("maxItems").asInt() == 1)
                                    != ours.path(name).has("maxItems"))) {
                wrong.add(path + "." + name);
            }
            compareStructure(
                    path + "." + name,
                    field.at("/element/resource"),
                    ours.path(name).at("/element/resource"));
        });
    }
}
