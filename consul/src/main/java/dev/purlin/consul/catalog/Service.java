package dev.purlin.consul.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Metadata;
import dev.purlin.consul.client.PathName;
import dev.purlin.consul.client.Scope;
import dev.purlin.consul.client.Tenancy;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.PropertyPath;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

@Doc("A service in the catalog, on a node that runs no agent. An agent would remove it from its own node.")
@ImportId({"<node>/<serviceId>", Tenancy.PREFIX + "<node>/<serviceId>"})
public record Service(
        @Doc("The service's name.") @AutoName @Key @Replaces @Wire("Service")
        String name,

        @Doc("The node that the service is on, which must exist.")
        @Key
        @Replaces
        @As(PathName.class)
        @Wire(Wire.BY_HAND)
        String node,

        @Doc("The ID of this instance on its node; by default the name.") @Computed @Key @Replaces @Wire(Wire.BY_HAND)
        Optional<String> serviceId,

        @Doc("The service's address; by default the one that the node has when the service is created.") @Computed
        Optional<String> address,

        @Doc("The service's port.") @Range(min = 0, max = 65535)
        Optional<Integer> port,

        @Doc("Tags that queries can filter instances by.") List<String> tags,

        @Doc("Metadata. Unless it has `external-source`, that key is added.") @Wire(Wire.BY_HAND)
        Map<String, String> meta,

        @Doc("The weights in DNS answers while `passing` and while `warning`; each is 1 by default.")
        @Range(min = 0, max = 65535)
        @Wire(Wire.BY_HAND)
        Map<String, Integer> weights,

        @Doc("Whether others may change the tags without an agent restoring them.")
        Optional<Boolean> enableTagOverride,

        @Doc("Health checks, for a monitor such as consul-esm to run.") @Shared @Wire(Wire.BY_HAND)
        Set<ServiceCheck> checks,

        @Doc("Has no effect.") @Obsolete("Remove it.") @Kept Optional<Boolean> external,

        @Doc(Scope.DATACENTER) @Computed @Replaces @Wire(Wire.BY_HAND)
        Optional<String> datacenter,

        @Inline Tenancy tenancy)
        implements Checked {
    private static final List<String> WEIGHTS = List.of("Passing", "Warning");
    // Consul's UI and users' filters know the services of pulumi-consul by this entry.
    private static final Map.Entry<String, String> SOURCE = Map.entry("external-source", "terraform");

    /** Consul 1.7 does not say why it refuses metadata in a transaction, and replaces bad weights with its own. */
    @Override
    public void check(Problems problems) {
        Metadata.check(problems, "meta", meta);
        meta.keySet().stream()
                .filter(key -> key.startsWith("consul-"))
                .forEach(key -> problems.add(
                        PropertyPath.ROOT.at("meta").at(key), "needs a key that does not start with consul-"));
        if (meta.size() == Metadata.MOST_ENTRIES && !meta.containsKey(SOURCE.getKey())) {
            problems.add("meta", "must leave one of its " + Metadata.MOST_ENTRIES + " entries for " + SOURCE.getKey());
        }
        if (!Set.of("passing", "warning").containsAll(weights.keySet())) {
            problems.add("weights", "must have no keys but passing and warning");
        }
        if (weights.getOrDefault("passing", 1) == 0) {
            problems.add("weights.passing", "must be at least 1");
        }
    }

    /** The server's object with this service's own fields. */
    ObjectNode onto(JsonNode live) {
        ObjectNode json = Codec.encodeOnto(live, this);
        json.set("Meta", Json.of(Records.toValue(markedMeta())));
        ObjectNode sent = json.putObject("Weights");
        WEIGHTS.forEach(state -> sent.put(state, weights.getOrDefault(state.toLowerCase(Locale.ROOT), 1)));
        return json;
    }

    /** What the server holds, without the defaults that this service does not spell out. */
    Service observe(JsonNode json, Set<ServiceCheck> liveChecks, String liveDatacenter) {
        var liveMeta = new LinkedHashMap<String, String>();
        json.path("Meta")
                .properties()
                .forEach(entry -> liveMeta.put(entry.getKey(), entry.getValue().asText()));
        if (!meta.containsKey(SOURCE.getKey())) {
            liveMeta.remove(SOURCE.getKey(), SOURCE.getValue());
        }
        var liveWeights = new LinkedHashMap<String, Integer>();
        WEIGHTS.forEach(state -> liveWeights.put(
                state.toLowerCase(Locale.ROOT), json.path("Weights").path(state).asInt(1)));
        liveWeights.entrySet().removeIf(weight -> weight.getValue() == 1 && !weights.containsKey(weight.getKey()));
        Service live = Codec.decode(json, Service.class);
        return new Service(
                live.name,
                node,
                Optional.of(json.path("ID").asText()),
                live.address,
                live.port,
                live.tags,
                liveMeta,
                liveWeights,
                live.enableTagOverride,
                liveChecks,
                external,
                Optional.of(liveDatacenter),
                tenancy);
    }

    private Map<String, String> markedMeta() {
        var marked = new LinkedHashMap<>(meta);
        marked.putIfAbsent(SOURCE.getKey(), SOURCE.getValue());
        return marked;
    }
}
