package dev.purlin.consul.client;

import dev.purlin.kit.ProviderException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Turns a scope into query parameters that this server's edition understands. */
record Edition(Consul consul) {
    private static final String DEFAULT = "default";

    List<Map.Entry<String, String>> parameters() {
        Scope scope = consul.scope();
        var parameters = new ArrayList<Map.Entry<String, String>>();
        scope.datacenter().ifPresent(name -> parameters.add(Map.entry("dc", name)));
        scope.namespace()
                .filter(name -> applies("namespace", name, "namespaces", "Consul Enterprise"))
                .ifPresent(name -> parameters.add(Map.entry("ns", name)));
        scope.partition()
                .filter(name -> applies("partition", name, "partitions", "Consul Enterprise 1.11 or later"))
                .ifPresent(name -> parameters.add(Map.entry("partition", name)));
        return parameters;
    }

    /**
     * A server without namespaces refuses even {@code default}, and an old one ignores a partition, so that writes
     * would land in the wrong place.
     */
    private boolean applies(String property, String name, String listing, String needed) {
        if (consul.offers(listing)) {
            return true;
        }
        if (name.equals(DEFAULT)) {
            return false;
        }
        throw new ProviderException(property + " is set to " + name + ", but " + listing + " need " + needed
                + "; remove it from the resource and the provider");
    }

    boolean has(String listing) {
        Endpoint endpoint = consul.at(listing).unscoped();
        try {
            return endpoint.find().isPresent();
        } catch (ConsulException e) {
            if (e.kind() != ConsulException.Kind.DENIED && e.kind() != ConsulException.Kind.UNSUPPORTED) {
                throw e;
            }
            return e.kind() == ConsulException.Kind.DENIED;
        }
    }
}
