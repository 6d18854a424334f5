package dev.purlin.consul.client;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.consul.Cluster;
import dev.purlin.consul.OnEachConsul;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.text.Redactor;
import dev.purlin.kit.value.Value;
import dev.purlin.testkit.ConsulServer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@OnEachConsul
class NeedsTest {
    record Role(
            String name,
            @Needs("Consul 1.8.1") @Wire("NodeIdentities") List<Node> nodes) {}

    record Node(String nodeName) {}

    @Needs("Consul Enterprise")
    record Area(String peerDatacenter) {}

    @RegisterExtension
    final Cluster cluster = Cluster.real();

    private void put(String path, Record record) {
        var environment = new Environment(
                Map.of("CONSUL_HTTP_ADDR", cluster.relay.address(), "CONSUL_HTTP_TOKEN", ConsulServer.ROOT_TOKEN));
        Consul.connect(Records.bind(ConsulSettings.class, Value.empty()), environment, new Redactor())
                .in(record)
                .at(path)
                .put(Codec.encode(record));
    }

    @Test
    void aRefusedFieldIsNamedAsItsProperty() {
        Cluster.assumeBefore("1.8");
        assertThatThrownBy(() -> put("acl/role", new Role("r", List.of(new Node("n")))))
                .hasMessageStartingWith("nodes needs Consul 1.8.1 or later. Consul answered");
    }

    @Test
    void anUnknownEndpointIsBlamedOnTheResource() {
        cluster.sendsUnknown("the operation");
        Cluster.assumeBefore("1.7+ent");
        assertThatThrownBy(() -> put("operator/area", new Area("dc2")))
                .hasMessageStartingWith("this resource needs Consul Enterprise. ");
    }

    @Test
    void otherRefusalsAreLeftAsTheyAre() {
        assertThatThrownBy(() -> put("acl/role", new Role("not a name", List.of())))
                .hasMessageStartingWith("Consul answered");
    }
}
