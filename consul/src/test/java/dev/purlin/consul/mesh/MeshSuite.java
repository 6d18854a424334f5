package dev.purlin.consul.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulSuite;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.ConsulSettings;
import dev.purlin.consul.standin.ConfigEntryRoutes;
import dev.purlin.consul.standin.ExportRoutes;
import dev.purlin.consul.standin.StandIn;
import dev.purlin.kit.Lifecycle;
import dev.purlin.kit.Listed;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.text.Redactor;
import dev.purlin.kit.value.Value;
import dev.purlin.testkit.Api;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** What the tests of the mesh's resources share. */
abstract class MeshSuite extends ConsulSuite {
    protected final String token;

    MeshSuite(String resource, Cluster cluster) {
        super(cluster);
        token = token(resource);
    }

    static String token(String resource) {
        return "consul:index/" + Character.toLowerCase(resource.charAt(0)) + resource.substring(1) + ":" + resource;
    }

    static StandIn standIn() {
        return ExportRoutes.install(ConfigEntryRoutes.install(new StandIn()));
    }

    /** A config entry's scenario, with the parts that are the same for all kinds. */
    Scenario entry(String kind, String name, String inputs, String stored, String drift) {
        String path = "config/" + kind + "/" + name;
        return new Scenario(token, "{name: '%s', %s}".formatted(name, inputs))
                .storedAs(entry -> Props.json(stored)
                        .properties()
                        .forEach(field -> assertThat(inAnyEdition(api.get(path)).path(field.getKey()))
                                .as(field.getKey())
                                .isEqualTo(field.getValue())))
                .replacing("{name: '%s-b'}".formatted(name))
                .drifting(entry -> edit(api, path, drift))
                .deletedBy(entry -> api.delete(path));
    }

    /** Editions and versions differ in where they spell out the default namespace and partition. */
    private static JsonNode inAnyEdition(JsonNode entry) {
        for (String field : List.of("Namespace", "Partition")) {
            if (entry.path(field).asText().equals("default")) {
                ((ObjectNode) entry).remove(field);
            }
        }
        entry.forEach(MeshSuite::inAnyEdition);
        return entry;
    }

    static void edit(Api api, String path, String fields) {
        ObjectNode entry = (ObjectNode) api.get(path);
        api.put("config", entry.setAll((ObjectNode) Props.json(fields)));
    }

    /** Routers and splitters are for HTTP services alone. */
    void speakHttp(String... services) {
        for (String service : services) {
            api.put("config", "{Kind: 'service-defaults', Name: '%s', Protocol: 'http'}".formatted(service));
        }
    }

    List<String> problems(String inputs) {
        return cluster.plugin().resource(token).problems(inputs);
    }

    /** The import IDs that a lifecycle lists. */
    List<String> listed(Function<Consul, Lifecycle<?>> lifecycle) {
        var environment = new Environment(
                Map.of("CONSUL_HTTP_ADDR", cluster.relay.address(), "CONSUL_HTTP_TOKEN", ConsulServer.ROOT_TOKEN));
        Consul consul = Consul.connect(Records.bind(ConsulSettings.class, Value.empty()), environment, new Redactor());
        return lifecycle.apply(consul).list().stream().map(Listed::importId).toList();
    }
}
