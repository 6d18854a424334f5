package dev.purlin.consul.mesh;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Demands;
import dev.purlin.consul.client.Releases;
import dev.purlin.kit.Need;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The rights and the release that each kind of config entry needs. */
final class EntryNeeds {
    private static final Map<String, String> SINCE = Map.of(
            "ingress-gateway",
            "1.8",
            "terminating-gateway",
            "1.8",
            "service-intentions",
            "1.9",
            "mesh",
            "1.10",
            "exported-services",
            "1.11",
            "api-gateway",
            "1.15",
            "http-route",
            "1.15",
            "tcp-route",
            "1.15",
            "inline-certificate",
            "1.15",
            "jwt-provider",
            "1.16");

    private EntryNeeds() {}

    static Demands of(Demands demands, String kind, String name, JsonNode body) {
        return switch (kind) {
            case "service-defaults" -> demands.on("name", "service", name);
            case "service-resolver", "service-router", "service-splitter" -> {
                // Whoever sends traffic to another service must be allowed to read that.
                Stream.of("Service", "service")
                        .flatMap(field -> body.findValuesAsText(field).stream())
                        .filter(other -> !other.isEmpty())
                        .forEach(other -> demands.atMost("service", other, false, false));
                yield demands.on("name", "service", name);
            }
            case "service-intentions" -> onIntentions(demands, "name", name);
            case "ingress-gateway", "terminating-gateway" ->
                demands.atMost("mesh", "", false, true).reading("name", "service", name);
            case "proxy-defaults",
                    "mesh",
                    "exported-services",
                    "api-gateway",
                    "http-route",
                    "tcp-route",
                    "inline-certificate",
                    "file-system-certificate",
                    "jwt-provider" -> demands.on("mesh");
            default -> demands.atMost("operator", "", false, true);
        };
    }

    static Demands onIntentions(Demands demands, String property, String destination) {
        return destination.equals("*")
                ? demands.atMost("intention", "", true, true)
                : demands.on(property, "intention", destination);
    }

    static List<Need> release(Consul consul, String kind) {
        return Stream.ofNullable(SINCE.get(kind))
                .map(release -> Releases.of(consul, "kind", "Consul " + release))
                .toList();
    }
}
