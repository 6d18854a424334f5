package dev.purlin.consul.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.Cluster;
import dev.purlin.consul.standin.CatalogRoutes;
import dev.purlin.consul.standin.StandIn;
import dev.purlin.testkit.LifecycleSuite;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Props;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckOptionsTest {
    private static final String CHECK =
            "{name: 'db', node: '%s', checks: [{checkId: 'c', name: 'c', interval: '1s', timeout: '1s', %s}]}";

    private static void arrives(Cluster cluster, String options, String stored) {
        var catalog = new Catalog(cluster.api);
        String node = LifecycleSuite.unique();
        catalog.register(node, "");
        String inputs = CHECK.formatted(node, options);
        Managed service = cluster.plugin().create(Catalog.SERVICE, inputs);
        Supplier<JsonNode> definition = () -> catalog.checks(node)
                .path(0)
                .path("Definition")
                .<ObjectNode>deepCopy()
                .remove(List.of("Interval", "Timeout", "Method", "DeregisterCriticalServiceAfter"));

        assertThat(definition.get()).isEqualTo(Props.json("{" + stored + "}"));
        assertThat(cluster.plugin()
                        .importing(Catalog.SERVICE, node + "/db")
                        .preview(inputs)
                        .changes())
                .isEmpty();
        service.up(CHECK.formatted(node, "tcp: 'db:1'"));
        assertThat(definition.get()).isEqualTo(Props.json("{TCP: 'db:1'}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            grpc: 'db:1/db', grpcUseTls: true, outputMaxSize: 9 | GRPC: 'db:1/db', GRPCUseTLS: true, OutputMaxSize: 9
            http: 'http://db', body: 'a b' | HTTP: 'http://db', Body: 'a b'
            scriptArgs: ['a', 'b'], dockerContainerId: 'c', shell: 'sh' | ScriptArgs: ['a', 'b'], DockerContainerID: 'c', Shell: 'sh'
            aliasNode: 'n', aliasService: 's' | AliasNode: 'n', AliasService: 's'
            ttl: '90s' | TTL: 90000000000
            """)
    void whatEveryConsulStoresArrivesComesBackAndGoes(String options, String stored) {
        try (Cluster cluster = Cluster.real()) {
            arrives(cluster, options, stored);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            udp: 'db:53', osService: 'db', sessionName: 's' | UDP: 'db:53', OSService: 'db', SessionName: 's'
            h2ping: 'db:1', h2pingUseTls: true, tlsServerName: 'db' | H2PING: 'db:1', H2PingUseTLS: true, TLSServerName: 'db'
            tcp: 'db:2', tcpUseTls: true, disableRedirects: true | TCP: 'db:2', TCPUseTLS: true, DisableRedirects: true
            """)
    void soDoesWhatANewerOneStores(String options, String stored) {
        try (Cluster cluster = Cluster.of(CatalogRoutes.install(new StandIn()))) {
            arrives(cluster, options, stored);
        }
    }
}
