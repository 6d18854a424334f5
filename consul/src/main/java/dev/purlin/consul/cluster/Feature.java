package dev.purlin.consul.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.ConsulException;
import dev.purlin.kit.Lack;
import dev.purlin.kit.Need;
import dev.purlin.kit.ProviderException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What only some servers have. The others answer with the same 404 as for a missing object, so they are asked first. */
enum Feature {
    PEERING("peerings", "cluster peering needs Consul 1.13 or later"),
    AREAS("operator/area", "network areas need Consul Enterprise"),
    SEGMENTS("operator/segment", "network segments need Consul Enterprise"),
    LICENSE("operator/license", "licenses need Consul Enterprise");

    /** An endpoint that always has an answer where the feature exists. */
    private final String path;

    private final String needs;

    Feature(String path, String needs) {
        this.path = path;
        this.needs = needs;
    }

    /** Returns the same view, if its server has the feature. */
    Consul require(Consul consul) {
        if (!isOn(consul)) {
            throw new ProviderException(needs + ", and this server has no /v1/" + path);
        }
        return consul;
    }

    List<Need> need(Consul consul) {
        return List.of(Need.of(
                "",
                look -> Optional.of(Lack.of("cannot be had here: " + needs + ", and this server has no /v1/" + path))
                        .filter(lack -> !isOn(consul))));
    }

    /** The feature's objects; none on a server that lacks it. */
    Stream<JsonNode> objects(Consul consul) {
        return isOn(consul) ? consul.at(path).get().valueStream() : Stream.empty();
    }

    private boolean isOn(Consul consul) {
        return consul.once("has " + path, () -> {
            try {
                return consul.at(path).unscoped().find().isPresent();
            } catch (ConsulException e) {
                if (e.kind() != ConsulException.Kind.DENIED && e.kind() != ConsulException.Kind.UNSUPPORTED) {
                    throw e;
                }
                return e.kind() == ConsulException.Kind.DENIED;
            }
        });
    }
}
