package dev.purlin.consul.mesh;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Endpoint;
import dev.purlin.consul.client.Needs;
import dev.purlin.consul.client.PathName;
import dev.purlin.consul.client.Tenancy;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Replaces;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

@Doc("Exports services to peers, partitions and sameness groups through Consul's v2 resource API.")
@ImportId({ConfigEntry.IMPORT_ID, Tenancy.PREFIX + ConfigEntry.IMPORT_ID})
@Needs(ExportedServices.NEEDS)
record ExportedServices(
        @Doc(KIND) @OneOf({NAMED, OF_NAMESPACE, OF_PARTITION}) @Key @Replaces
        String kind,

        @Doc("The entry's name; Consul keeps it in lower case.") @As(AnyCase.class) @AutoName @Key @Replaces
        String name,

        @Doc("The admin partition.") @Replaces String partition,

        @Doc("The namespace; by default the provider's.") @Computed(optional = true) @Replaces
        Optional<String> namespace,

        @Inline Exports exports)
        implements Checked {

    static final String NEEDS = "a Consul with the v2 resource API, which came with 1.18 of Consul Enterprise";
    static final String KIND = "Whether named services are exported, or all of a namespace or of a partition.";
    static final String NAMED = "ExportedServices";
    static final String OF_NAMESPACE = "NamespaceExportedServices";
    static final String OF_PARTITION = "PartitionExportedServices";
    static final String API = "/api/multicluster/v2";

    static ExportedServices of(JsonNode resource) {
        JsonNode id = resource.path("id");
        return new ExportedServices(
                id.at("/type/kind").asText(),
                id.path("name").asText(),
                id.at("/tenancy/partition").asText(),
                Optional.of(id.at("/tenancy/namespace").asText()).filter(name -> !name.isEmpty()),
                Exports.of(resource.path("data")));
    }

    @Override
    public void check(Problems problems) {
        PathName.fault(name).ifPresent(fault -> problems.add("name", fault));
        if (!kind.equals(NAMED) && !exports.services().orElse(List.of()).isEmpty()) {
            problems.add("services", "needs kind to be " + NAMED, "kind");
        }
        if (kind.equals(OF_PARTITION) && Rules.isSet(namespace)) {
            problems.add("namespace", "cannot be set for the exports of a whole partition; remove it");
        }
    }

    String id() {
        return kind + partition + namespace.orElse("") + name;
    }

    Endpoint at(Consul consul) {
        Consul scoped = consul.in(this);
        Endpoint endpoint = scoped.at(API, kind.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
        // The provider's namespace must not reach a kind that has none.
        return kind.equals(OF_PARTITION)
                ? endpoint.unscoped().query("partition", scoped.scope().partition())
                : endpoint;
    }

    @Override
    public String toString() {
        return "the " + kind + " entry " + name;
    }
}
