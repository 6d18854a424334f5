package dev.purlin.consul.kv;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.client.ConsulException;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Words;
import dev.purlin.kit.value.Json;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Why Consul rolled a transaction back: its reason for each key that failed. */
record Rollback(Map<String, String> reasons) {
    /** Reads the failure of a transaction, or throws it on if it is no rollback. */
    static Rollback of(ConsulException failure, List<KeyOp> operations) {
        if (failure.kind() != ConsulException.Kind.ROLLED_BACK
                || !failure.body().stripLeading().startsWith("{")) {
            throw failure;
        }
        var reasons = new LinkedHashMap<String, String>();
        for (JsonNode error : Json.parse(failure.body()).path("Errors")) {
            reasons.put(
                    operations.get(error.path("OpIndex").asInt()).key(),
                    error.path("What").asText());
        }
        if (reasons.isEmpty()) {
            throw failure;
        }
        return new Rollback(reasons);
    }

    /** The keys that do not exist. */
    Set<String> missing() {
        return expecting("doesn't exist", "read");
    }

    /** The keys that changed after they were read. */
    Set<String> stale() {
        return expecting("index is stale", "write");
    }

    private Set<String> expecting(String ending, String access) {
        var others = new LinkedHashMap<>(reasons);
        others.values().removeIf(reason -> reason.endsWith(ending));
        if (others.isEmpty()) {
            return reasons.keySet();
        }
        String reason = others.values().iterator().next();
        throw reason.contains("Permission denied")
                ? denied(access, others.keySet())
                : new ProviderException(
                        "Consul refused to " + access + " " + Words.some(others.keySet()) + ": " + reason);
    }

    static ProviderException denied(String access, Collection<String> keys) {
        return new ConsulException(
                ConsulException.Kind.DENIED,
                "Permission denied: the token may not " + access + " " + Words.some(keys) + "; give it key:" + access
                        + " there",
                "");
    }
}
