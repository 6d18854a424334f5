package dev.purlin.consul;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Relay;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** {@link Fill} for Consul, where a field's name is the property's with a capital letter. */
public final class ConsulFill {
    private ConsulFill() {}

    /**
     * The wire is the bodies of the create's writes laid over each other, with their query parameters under
     * {@code query} and their headers under {@code headers}. The last object is also whole under {@code body}, and arrays lie under {@code items}.
     */
    public static Fill of(Cluster cluster, String token) {
        Supplier<Plugin> start = () -> {
            cluster.relay.forget();
            return cluster.hurriedPlugin();
        };
        Fill fill = new Fill(new ConsulProvider(), token, start, ConsulFill::capitalised)
                .onWire(resource -> wire(cluster.relay.writes()))
                .named("{datacenter: 'query.dc', namespace: 'query.ns', partition: 'query.partition',"
                        + " token: 'headers.x-consul-token'}")
                .with("{datacenter: 'dc1', token: '%s'}".formatted(ConsulServer.ROOT_TOKEN))
                .importedBy(resource -> tenancy(resource) + resource.id());
        // A real Enterprise server would lack the namespaces that are made up here.
        return cluster.isStandIn ? fill : fill.except("needs the stand-in", "namespace", "partition");
    }

    /** What an import ID starts with if the resource names a partition or a namespace. */
    public static String tenancy(Managed resource) {
        String prefix = resource.output("partition").text() + "/"
                + resource.output("namespace").text() + "/";
        return prefix.equals("//") ? "" : prefix;
    }

    private static String capitalised(String name) {
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    private static JsonNode wire(List<Relay.Asked> writes) {
        ObjectNode wire = Json.object();
        for (Relay.Asked write : writes) {
            if (write.body().startsWith("{")) {
                wire.setAll((ObjectNode) write.json());
                wire.set("body", write.json());
            } else if (write.body().startsWith("[")) {
                wire.withArrayProperty("items").addAll((ArrayNode) write.json());
            }
            write.headers().forEach(wire.withObjectProperty("headers")::put);
            Pattern.compile("[?&]([^=&]+)")
                    .matcher(write.target())
                    .results()
                    .map(parameter -> parameter.group(1))
                    .forEach(name -> wire.withObjectProperty("query")
                            .put(name, write.query(name).orElse("")));
        }
        return wire;
    }
}
