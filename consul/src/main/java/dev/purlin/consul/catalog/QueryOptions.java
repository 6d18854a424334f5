package dev.purlin.consul.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Endpoint;
import dev.purlin.consul.client.Scope;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.kit.format.GoDuration;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How the catalog is asked. */
record QueryOptions(
        @Doc("Whether any server may answer, not only the leader.") @Default("true")
        boolean allowStale,

        @Doc("Whether the leader first confirms that it still leads. It wins over `allowStale`.")
        Optional<Boolean> requireConsistent,

        @Doc(Scope.DATACENTER) Optional<String> datacenter,

        @Doc("The admin partition (Enterprise); by default the provider's.")
        Optional<String> partition,

        @Doc(Lookups.NEAR) Optional<String> near,
        @Doc(Lookups.NODE_META) Map<String, String> nodeMeta,
        @Doc(Scope.TOKEN) @Secret Optional<String> token,

        @Doc("Waits until the result has changed since this Raft index.") @Range(min = 0)
        Optional<Long> waitIndex,

        @Doc("The longest wait for `waitIndex`.") @As(GoDuration.class)
        Optional<String> waitTime) {
    static final String DOC = "How the catalog is asked. Of several elements, the later ones win.";

    /** The options of a lookup of services, which unlike nodes lie in namespaces. */
    record Namespaced(
            @Inline QueryOptions options,

            @Doc("The namespace (Enterprise); by default the provider's.")
            Optional<String> namespace) {}

    /** The view that these options ask for. */
    static Consul scope(Consul consul, List<? extends Record> given) {
        Consul scoped = consul;
        for (Record options : given) {
            scoped = scoped.in(options);
        }
        return scoped;
    }

    static JsonNode list(Endpoint endpoint, List<? extends Record> given) {
        var merged = new HashMap<String, Value>();
        given.forEach(options -> merged.putAll(Records.toValue(options).fields()));
        return Lookups.list(
                given.isEmpty()
                        ? endpoint
                        : Records.bind(QueryOptions.class, new Value.Obj(merged))
                                .on(endpoint));
    }

    private Endpoint on(Endpoint endpoint) {
        Endpoint asked = Lookups.onNodes(endpoint, near, nodeMeta)
                .query("index", waitIndex.filter(index -> index > 0))
                .query("wait", waitTime);
        if (requireConsistent.orElse(false)) {
            return asked.query("consistent", "");
        }
        return allowStale ? asked.query("stale", "") : asked;
    }
}
