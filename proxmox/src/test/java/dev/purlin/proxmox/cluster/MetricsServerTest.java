package dev.purlin.proxmox.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.ProxmoxFill;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.simulator.Exchange;
import dev.purlin.simulator.overview.MetricServers;
import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class MetricsServerTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:metrics/server:Server";
    private static final String PATH = "/cluster/metrics/server/";

    @Override
    protected Scenario scenario(String name) {
        return new Scenario(
                        TOKEN,
                        influx(name, "influxBucket: 'lab', influxVerify: false, influxToken: 'hush', timeout: 0"))
                .storedAs(server -> api.assertHolds(
                        PATH + name,
                        "{type: 'influxdb', port: 8089, bucket: 'lab', 'verify-certificate': 0, timeout: 0}"))
                .updating("{influxBucket: 'other', influxToken: 'rotated', disable: true}")
                .removing("influxVerify", "influxToken", "timeout")
                .replacing("{name: '" + name + "b'}")
                .drifting(server -> api.put(PATH + name, "{server: 'localhost', port: 1, delete: 'bucket'}"))
                .deletedBy(server -> api.delete(PATH + name))
                .unreadable("influxToken");
    }

    @Test
    void sendsEveryProperty() {
        Fill fill = ProxmoxFill.of(cluster, TOKEN)
                .onWire(server -> cluster.lastWrite()
                        .parameters()
                        .<ObjectNode>deepCopy()
                        .put("name", cluster.lastWrite().path().substring(PATH.length())))
                // Proxmox connects to a server that is not disabled.
                .with("{server: 'localhost', disable: true, opentelemetryPath: '/v{n}'}")
                .freeText("influxOrganization", "influxBucket")
                .variant(only("graphite", "graphite.*|mtu|timeout"))
                .variant(only("influxdb", "influx(?!TokenWo).*"))
                .variant(only("influxdb", "influxTokenWo.*"))
                .unsent("it only prompts a write", "influxTokenWoVersion")
                .named("""
                        {graphitePath: 'path', graphiteProto: 'proto', influxDbProto: 'influxdbproto',
                         influxApiPathPrefix: 'api-path-prefix', influxOrganization: 'organization', influxBucket: 'bucket',
                         influxMaxBodySize: 'max-body-size', influxVerify: 'verify-certificate', influxToken: 'token',
                         influxTokenWo: 'token', opentelemetryProto: 'otel-protocol', opentelemetryPath: 'otel-path',
                         opentelemetryTimeout: 'otel-timeout', opentelemetryHeaders: 'otel-headers',
                         opentelemetryVerifySsl: 'otel-verify-ssl', opentelemetryMaxBodySize: 'otel-max-body-size',
                         opentelemetryResourceAttributes: 'otel-resource-attributes',
                         opentelemetryCompression: 'otel-compression'}""");
        if (cluster.isHost()) {
            fill.except(
                    "Proxmox connects to a collector even then",
                    Shape.of(MetricsServer.class).fields().stream()
                            .map(Field::name)
                            .filter(name -> name.startsWith("opentelemetry"))
                            .toArray(String[]::new));
        } else {
            fill.variant(only("opentelemetry", "opentelemetry.*"));
        }
        fill.verify();
    }

    /** A variant that leaves out the optional properties whose names do not match. */
    private static String only(String type, String properties) {
        return Shape.of(MetricsServer.class).fields().stream()
                .map(Field::name)
                .filter(name -> !name.matches("name|type|server|port|disable|" + properties))
                .map(name -> name + ": null, ")
                .collect(Collectors.joining("", "{", "type: '" + type + "'}"));
    }

    @Test
    void theTokenIsSentOnlyWhenItOrItsVersionChanges() {
        Managed server = start().create(TOKEN, influx("lab", "influxToken: 'one'"));
        assertThat(token()).contains("one");

        server.up(influx("lab", "influxToken: 'one', influxBucket: 'lab'"));
        assertThat(cluster.lastWrite().parameters().has("token")).isFalse();

        server.up(influx("lab", "influxTokenWo: 'two'"));
        assertThat(token()).contains("two");

        api.put(PATH + "lab", "{server: 'localhost', port: 8089, token: 'theirs'}");
        server.up(influx("lab", "influxTokenWo: 'two', influxTokenWoVersion: 2"));
        assertThat(token()).contains("two");

        server.up(influx("lab", ""));
        assertThat(token()).isEmpty();
    }

    @Test
    void aDeleteWhoseReplyWasLostSucceeds() {
        Managed server = start().create(TOKEN, influx("lab", ""));
        cluster.faults().on("DELETE", PATH + "lab").afterHandler().drop();

        server.destroy();

        assertThat(cluster.requests("DELETE", PATH + "lab"))
                .extracting(Exchange::status)
                .containsExactly(200, 500);
    }

    @Test
    void aPropertyOfAnotherTypeIsRefused() {
        assertThat(start().resource(TOKEN).problems(influx("lab", "graphitePath: 'pve'")))
                .singleElement()
                .asString()
                .contains("graphitePath", "type influxdb");
    }

    @Test
    void theLookupKeepsHeadersSecretAndKnowsThatCertificatesAreVerified() {
        cluster.notOnHost("needs an OpenTelemetry collector");
        api.post(
                PATH + "lab",
                "{type: 'opentelemetry', server: 'localhost', port: 4318, disable: 1, 'otel-headers': 'e30='}");

        Value found = start().invoke("proxmoxve:metrics/getServer:getServer", "{name: 'lab'}");

        assertThat(found.fields()).containsAllEntriesOf(Props.of("""
                {id: 'lab', type: 'opentelemetry', server: 'localhost', port: 4318, disable: true, opentelemetryPath: '',
                 opentelemetryHeaders: {$secret: 'e30='}, opentelemetryVerifySsl: true}""").fields());
    }

    private static String influx(String name, String more) {
        return "{name: '%s', type: 'influxdb', server: 'localhost', port: 8089, %s}".formatted(name, more);
    }

    private Optional<String> token() {
        return cluster.simulator().inspect(MetricServers.class, servers -> servers.token("lab"));
    }
}
