package dev.purlin.consul.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterables;
import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulFill;
import dev.purlin.consul.OnEachConsul;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Relay;
import dev.purlin.testkit.Scenario;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@OnEachConsul(since = "1.9")
class IntentionSourceTest extends MeshSuite {
    IntentionSourceTest() {
        super("ConfigEntryServiceIntentionsSource", Cluster.realOr(standIn()));
    }

    @Override
    protected Scenario scenario(String name) {
        String path = "config/service-intentions/" + name;
        return new Scenario(
                        token,
                        "{destinationName: '%s', sourceName: 'web', action: 'allow', description: 'why'}"
                                .formatted(name))
                .storedAs(source -> assertThat(
                                api.get(path).at("/Sources/0/Action").asText())
                        .isEqualTo("allow"))
                .updating("{action: 'deny'}")
                .removing("description")
                .replacing("{sourceName: 'api'}")
                .clashing("{description: 'theirs'}", "{description: 'ours'}")
                .drifting(source -> edit(api, path, "{Sources: [{Name: 'web', Action: 'deny'}]}"))
                .deletedBy(source -> api.delete(path))
                .without(
                        Scenario.Part.STRANGER,
                        "Consul keeps nothing that tells a source from a later one of its name");
    }

    @Test
    void noInputIsDropped() {
        Cluster.assumeStandIn();
        ConsulFill.of(cluster, token)
                .onWire(source -> {
                    Relay.Asked write = Iterables.getLast(cluster.relay.writes());
                    ObjectNode wire = write.json()
                            .at("/Sources/0")
                            .<ObjectNode>deepCopy()
                            .put("DestinationName", write.json().path("Name").asText());
                    wire.putObject("query")
                            .put("ns", write.query("ns").orElse(""))
                            .put("partition", write.query("partition").orElse(""));
                    return wire;
                })
                .with("{'*.pathExact': '/e{n}', '*.pathPrefix': '/p{n}'}")
                .exclusive("action", "permissions")
                .exclusive("sourcePartition", "sourcePeer", "sourceSamenessGroup")
                .exclusive("*.pathExact", "*.pathPrefix", "*.pathRegex")
                .exclusive("*.present", "*.exact", "*.prefix", "*.suffix", "*.regex")
                .named(
                        "{namespace: 'query.ns', sourceName: 'Name', sourceNamespace: 'Namespace', sourcePartition: 'Partition', sourcePeer: 'Peer',"
                                + " sourceSamenessGroup: 'SamenessGroup', '*.https': 'HTTP', '*.headers': 'Header'}")
                .verify();
    }

    @Test
    void twoStacksAtOnceEachKeepTheirOwn() {
        String name = unique();
        List<Plugin> stacks = List.of(cluster.plugin(), cluster.plugin());
        List<Managed> sources = IntStream.range(0, 12)
                .parallel()
                .mapToObj(i -> stacks.get(i % 2)
                        .create(
                                token,
                                "{destinationName: '%s', sourceName: 's%d', action: 'allow'}".formatted(name, i)))
                .toList();
        Supplier<List<String>> stored = () ->
                api.get("config/service-intentions/" + name).path("Sources").findValuesAsText("Name");
        assertThat(stored.get()).hasSize(12);

        sources.subList(1, 12).parallelStream().forEach(Managed::destroy);
        cluster.relay.intercept(1, request -> request.method().equals("DELETE"), (request, consul) -> {
            edit(
                    api,
                    "config/service-intentions/" + name,
                    "{Sources: [{Name: 's0', Action: 'allow'}, {Name: 'late', Action: 'deny'}]}");
            return consul.apply(request);
        });
        sources.get(0).destroy();

        assertThat(stored.get()).containsExactly("late");
    }
}
