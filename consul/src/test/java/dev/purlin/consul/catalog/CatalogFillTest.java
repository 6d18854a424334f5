package dev.purlin.consul.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulFill;
import dev.purlin.consul.OnEachConsul;
import dev.purlin.kit.shape.Shape;
import dev.purlin.testkit.Fill;
import dev.purlin.testkit.LifecycleSuite;
import dev.purlin.testkit.Relay;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@OnEachConsul
class CatalogFillTest {
    @RegisterExtension
    final Cluster cluster = Cluster.real();

    /** The wire is the last transaction, as the given function lays it out. */
    private Fill fill(String token, Function<JsonNode, ObjectNode> layout) {
        return ConsulFill.of(cluster, token).onWire(resource -> {
            Relay.Asked last = cluster.relay.writes().stream()
                    .filter(Catalog::writes)
                    .reduce((a, b) -> b)
                    .orElseThrow();
            ObjectNode wire = layout.apply(last.json());
            wire.putObject("query").put("dc", last.query("dc").orElse(""));
            last.headers().forEach(wire.putObject("headers")::put);
            return wire;
        });
    }

    /** The first operation's object, with the objects of one other kind in a list. */
    private static ObjectNode first(JsonNode operations, String kind, String others) {
        ObjectNode first = operations.path(0).path(kind).path(kind).deepCopy();
        first.putArray(others + "s")
                .addAll(operations
                        .valueStream()
                        .filter(one -> one.has(others))
                        .map(one -> one.get(others).get(others))
                        .toList());
        return first;
    }

    @Test
    void node() {
        fill(Catalog.NODE, operations -> operations.at("/0/Node/Node").deepCopy())
                .named("{name: 'Node'}")
                .verify();
    }

    @Test
    void service() {
        String node = LifecycleSuite.unique();
        new Catalog(cluster.api).register(node, "");
        fill(
                        Catalog.SERVICE,
                        operations ->
                                first(operations, "Service", "Check").set("Node", operations.at("/0/Service/Node")))
                .with("{node: '%s', weights: {passing: 7, warning: 3}, 'checks.status': 'warning'}".formatted(node))
                .with("{'checks.deregisterCriticalServiceAfter': '{n}h'}")
                .exclusive("checks.tcp", "checks.http")
                .except(
                        "CheckOptionsTest has them",
                        Shape.of(CheckOptions.class).fields().stream()
                                .map(field -> "checks." + field.name())
                                .toArray(String[]::new))
                .named("""
                        {name: 'Service', serviceId: 'ID', weights: 'Weights.*', 'checks.checkId': 'CheckID',
                         'checks.tcp': 'Definition.TCP', 'checks.http': 'Definition.HTTP', 'checks.method': 'Definition.Method',
                         'checks.tlsSkipVerify': 'Definition.TLSSkipVerify', 'checks.interval': 'Definition.Interval',
                         'checks.timeout': 'Definition.Timeout', 'checks.headers': 'Definition.Header.{name}',
                         'checks.headers.values': '',
                         'checks.deregisterCriticalServiceAfter': 'Definition.DeregisterCriticalServiceAfter'}""")
                .freeText("tags", "checks.name", "checks.headers.values")
                .staying("it is then left as it stands, as the manual says", "address", "checks.status")
                .unsent("it is obsolete and has no effect", "external")
                .importedBy(service -> node + "/" + service.id())
                .verify();
    }

    @Test
    void catalogEntry() {
        fill(Catalog.ENTRY, operations -> first(operations, "Node", "Service"))
                .named("{'services.name': 'Service', 'services.id': 'ID'}")
                .freeText("services.tags")
                .importedBy(entry -> entry.output("node").text())
                .verify();
    }

    @Test
    void agentService() {
        ConsulFill.of(cluster, "consul:index/agentService:AgentService").verify();
    }
}
