package dev.purlin.simulator.overview;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.SectionRoutes;
import dev.purlin.simulator.core.Sections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The servers in {@code status.cfg}. None is ever contacted, so the connection test of a write always passes. */
public final class MetricServers {
    private static final String ID = "id!:pve-configid";
    private static final String ADDRESS = "server!:address port!:int(1..65536)";
    private static final String SOCKET = "mtu:int(512..65536) timeout:int(0..) ";

    private final Sections file = new Sections("status server entry '%s' does not exist");
    private final Map<String, String> tokens = new HashMap<>();
    private final SectionRoutes sections = new SectionRoutes(file, ID)
            .keys(Schema.of(ADDRESS + " disable:bool"))
            .type("graphite", Schema.of(SOCKET + "path:dns-name proto:udp|tcp"))
            .type("influxdb", Schema.of(SOCKET + """
                    organization bucket token api-path-prefix influxdbproto:udp|http|https max-body-size:int(1..)
                    verify-certificate:bool"""))
            .createTakes("token")
            .updateTakes("token digest:string(..64) delete:pve-configid-list")
            .duplicate("Metric server '%s' already exists")
            .locked("file-status_cfg", "")
            .onCreate(this::keepToken)
            .onUpdate(this::keepToken)
            .onDelete((call, id, server) -> tokens.remove(id));

    MetricServers(Cluster cluster) {
        if (cluster.majorVersion() > 8) {
            sections.type("opentelemetry", Schema.of("""
                    otel-protocol:http|https otel-path otel-timeout:int(1..10) otel-headers:string(..1024)
                    otel-verify-ssl:bool otel-max-body-size:int(1024..) otel-resource-attributes:string(..1024)
                    otel-compression:none|gzip"""));
        }
    }

    /** The InfluxDB token, which no call shows. */
    public Optional<String> token(String id) {
        return Optional.ofNullable(tokens.get(id));
    }

    void register(Routes routes) {
        String all = "/cluster/metrics/server";
        String one = all + "/{id}";
        routes.get(all)
                .needs("/", "Sys.Audit")
                .returns(call -> sections.list(call).stream()
                        .map(server -> server.put(
                                        "disable", server.path("disable").asInt())
                                .retain("id", "type", "server", "port", "disable")));
        // An update takes a digest, but no read gives one.
        routes.get(one).needs("/", "Sys.Audit").takes(ID).returns(call -> file.get(call.text("id")));
        routes.post(one).needs("/", "Sys.Modify").takes(sections.createSchema()).does(sections::create);
        routes.put(one)
                .needs("/", "Sys.Modify")
                .takes(sections.updateSchema().and(ADDRESS))
                .does(call -> {
                    ApiError.failIf(!file.has(call.text("id")), "no such server '" + call.text("id") + "'");
                    sections.update(call);
                });
        routes.delete(one).needs("/", "Sys.Modify").takes(ID).does(call -> {
            ApiError.failIf(
                    !file.has(call.text("id")),
                    ApiError.at("cannot lookup undefined type!", "API2/Cluster/MetricServer.pm line 295"));
            sections.delete(call);
        });
    }

    private void keepToken(Call call, String id, ObjectNode server) {
        if (call.list("delete").contains("token")) {
            tokens.remove(id);
        }
        if (call.has("token") && server.path("type").asText().equals("influxdb")) {
            tokens.put(id, call.text("token"));
        }
    }
}
