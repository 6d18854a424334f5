package dev.purlin.consul.mesh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Needs;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.format.Format;
import dev.purlin.kit.format.JsonObject;
import dev.purlin.kit.value.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;

@Doc("The settings of every proxy in the mesh, unless its service has its own.")
@ImportId({TypedEntry.IMPORT_ID, TypedEntry.IMPORT_ID_ELSEWHERE})
record ProxyDefaults(
        @Doc("Always `global`.") @Key @Replaces @Default("global") @OneOf({"global"})
        String name,

        @Inline TypedEntry.Labels labels,

        @Doc("Settings for Envoy, such as `protocol`. A list is written as JSON.") @As(ProxyDefaults.Setting.class)
        Map<String, String> config,

        @Doc("How traffic reaches the proxy.") @OneOf({"direct", "transparent"}) @Needs("Consul 1.10")
        Optional<String> mode,

        @Doc("Settings for the transparent mode.") @Needs("Consul 1.10")
        Optional<TransparentProxy> transparentProxy,

        @Doc("Whether callers must use mutual TLS.")
        @OneOf({"strict", "permissive"})
        @Wire("MutualTLSMode")
        @Needs("Consul 1.16")
        Optional<String> mutualTlsMode,

        @Doc("How other datacenters are reached.") Optional<Upstreams.MeshGateway> meshGateway,

        @Doc("Paths that proxies serve outside the mesh.") Optional<ServiceDefaults.Expose> expose,

        @Doc("Envoy's access logs.") @Needs("Consul 1.15") Optional<AccessLogs> accessLogs,

        @Doc("Extensions that change each proxy's configuration, in order.") @Needs("Consul 1.15")
        List<ServiceDefaults.EnvoyExtension> envoyExtensions,

        @Doc("The order in which failover targets are tried.") @Needs("Consul Enterprise 1.16")
        Optional<FailoverPolicy> failoverPolicy,

        @Doc("Whether nearby instances come first.") @Needs("Consul Enterprise 1.17")
        Optional<Locality> prioritizeByLocality)
        implements TypedEntry {
    @Override
    public Heading heading() {
        return labels.under(name);
    }

    /** A list is the one kind of setting that Consul does not convert from text. */
    public static final class Setting implements Format {
        @Override
        public String canonical(String text) {
            return list(text).map(Json::text).orElse(text);
        }

        static Optional<JsonNode> list(String text) {
            try {
                return Optional.of(text).filter(own -> own.startsWith("[")).map(Json::parse);
            } catch (IllegalArgumentException anAddress) {
                return Optional.empty();
            }
        }
    }

    @Override
    public ObjectNode toWire(ObjectNode entry) {
        config.forEach((key, value) -> Setting.list(value)
                .ifPresent(list -> entry.withObjectProperty("Config").set(key, list)));
        return entry;
    }

    record TransparentProxy(
            @Doc("The port that outbound traffic is redirected to.") @Range(min = 0, max = 65535)
            Optional<Integer> outboundListenerPort,

            @Doc("Lets other proxies dial an instance by its own address.")
            Optional<Boolean> dialedDirectly) {}

    record AccessLogs(
            @Doc("Turns them on.") Optional<Boolean> enabled,

            @Doc("Leaves out connections that no listener takes.")
            Optional<Boolean> disableListenerLogs,

            @Doc("Where they go.") @OneOf({"stdout", "stderr", "file"})
            Optional<String> type,

            @Doc("The file.") Optional<String> path,

            @Doc("Their format, as a JSON object.") @As(JsonObject.class) @Wire("JSONFormat")
            Optional<String> jsonFormat,

            @Doc("Their format, as text.") Optional<String> textFormat)
            implements Checked {
        @Override
        public void check(Problems problems) {
            problems.atMostOne("jsonFormat", "textFormat");
        }
    }

    record FailoverPolicy(
            @Doc("The rule.") @OneOf({"sequential", "order-by-locality"})
            Optional<String> mode,

            @Doc("The regions, in order.") List<String> regions) {}

    record Locality(
            @Doc("The rule.") @OneOf({"none", "failover"}) Optional<String> mode) {}
}
