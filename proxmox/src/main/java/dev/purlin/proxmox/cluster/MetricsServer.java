package dev.purlin.proxmox.cluster;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Exact;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.format.Patterned;
import dev.purlin.proxmox.format.Unescaped;
import java.util.Optional;
import java.util.stream.Stream;

@Doc(
        "A server that the cluster sends its metrics to. Proxmox connects to it on each write; only Graphite and InfluxDB are spared that while disabled.")
@ImportId("<name>")
@Exact
record MetricsServer(
        @Inline Target target,

        @Doc("The MTU for sending by UDP; 1500 if unset.") @Range(min = 512, max = 65536)
        Optional<Integer> mtu,

        @Doc("The timeout for TCP and HTTP, in seconds; 1 if unset.") @Range(min = 0)
        Optional<Integer> timeout,

        @Doc("The root of Graphite's metric names; `proxmox` if unset.") @Param("path")
        Optional<String> graphitePath,

        @Doc("The protocol for Graphite; `udp` if unset.") @OneOf({"udp", "tcp"}) @Param("proto")
        Optional<String> graphiteProto,

        @Inline Influx influx,
        @Inline OpenTelemetry opentelemetry)
        implements Checked {

    record Target(
            @Doc("The name of the entry.") @Key @Replaces @AutoName @Param("id")
            String name,

            @Doc("The kind of server. `opentelemetry` needs Proxmox VE 9.")
            @Replaces
            @OneOf({"graphite", "influxdb", "opentelemetry"})
            String type,

            @Doc("The server's host name or address.") @Param(always = true)
            String server,

            @Doc("The server's port.") @Range(min = 1, max = 65536) @Param(always = true)
            int port,

            @Doc("Whether to send nothing for now.") @Default("false") @Present
            boolean disable) {}

    @Exact
    record Influx(
            @Doc("The protocol for InfluxDB; `udp` if unset.") @OneOf({"udp", "http", "https"}) @Param("influxdbproto")
            Optional<String> influxDbProto,

            @Doc("A path to put before InfluxDB's `/api2/`, for a reverse proxy.") @Param("api-path-prefix")
            Optional<String> influxApiPathPrefix,

            @Doc("The InfluxDB organization, for HTTP.")
            @As(Unescaped.class)
            @Param(value = "organization", via = Unescaped.class)
            Optional<String> influxOrganization,

            @Doc("The InfluxDB bucket or database, for HTTP.")
            @As(Unescaped.class)
            @Param(value = "bucket", via = Unescaped.class)
            Optional<String> influxBucket,

            @Doc("The largest request to InfluxDB, in bytes; 25,000,000 if unset.")
            @Range(min = 1)
            @Param("max-body-size")
            Optional<Integer> influxMaxBodySize,

            @Doc("Whether to verify InfluxDB's certificate; true if unset.") @Param("verify-certificate")
            Optional<Boolean> influxVerify,

            @Doc("The InfluxDB token, or `user:password` for version 1.8.") @Secret @Kept
            Optional<String> influxToken,

            @Doc("Another way to give `influxToken`.") @Secret @Kept
            Optional<String> influxTokenWo,

            @Doc("A change to this number sends the token again.") @Kept
            Optional<Integer> influxTokenWoVersion) {

        Optional<String> token() {
            return Stream.concat(influxTokenWo.stream(), influxToken.stream())
                    .filter(token -> !token.isEmpty())
                    .findFirst();
        }
    }

    @Exact
    record OpenTelemetry(
            @Doc("The protocol for OpenTelemetry; `https` if unset.") @OneOf({"http", "https"}) @Param("otel-protocol")
            Optional<String> opentelemetryProto,

            @Doc("The collector's path; `/v1/metrics` if unset.") @As(UrlPath.class) @Param("otel-path")
            Optional<String> opentelemetryPath,

            @Doc("The timeout for the collector, in seconds; 5 if unset.")
            @Range(min = 1, max = 10)
            @Param("otel-timeout")
            Optional<Integer> opentelemetryTimeout,

            @Doc("HTTP headers for the collector, as a JSON object in Base64.")
            @Secret
            @Range(max = 1024)
            @Param("otel-headers")
            Optional<String> opentelemetryHeaders,

            @Doc("Whether to verify the collector's certificate; true if unset.") @Param("otel-verify-ssl")
            Optional<Boolean> opentelemetryVerifySsl,

            @Doc("The largest request to the collector, in bytes; 10,000,000 if unset.")
            @Range(min = 1024)
            @Param("otel-max-body-size")
            Optional<Integer> opentelemetryMaxBodySize,

            @Doc("Further resource attributes, as a JSON object in Base64.")
            @Range(max = 1024)
            @Param("otel-resource-attributes")
            Optional<String> opentelemetryResourceAttributes,

            @Doc("How requests to the collector are compressed; `gzip` if unset.")
            @OneOf({"none", "gzip"})
            @Param("otel-compression")
            Optional<String> opentelemetryCompression) {}

    /** Proxmox puts it straight after the port. */
    public static final class UrlPath extends Patterned {
        public UrlPath() {
            super("/\\S*", "a path that starts with a slash, such as /v1/metrics");
        }
    }

    @Override
    public void check(Problems problems) {
        problems.atMostOne("influxToken", "influxTokenWo");
        String foreign = switch (target.type()) {
            case "graphite" -> "(influx|opentelemetry).+";
            case "influxdb" -> "(graphite|opentelemetry).+";
            case "opentelemetry" -> "(graphite|influx).+|mtu|timeout";
            default -> "";
        };
        Records.toValue(this).fields().forEach((name, value) -> {
            if (name.matches(foreign) && !value.text().isEmpty()) {
                problems.add(name, "does not apply to a server of type " + target.type() + "; remove it", "type");
            }
        });
    }
}
