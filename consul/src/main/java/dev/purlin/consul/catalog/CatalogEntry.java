package dev.purlin.consul.catalog;

import dev.purlin.consul.client.PathName;
import dev.purlin.consul.client.PlacedBy;
import dev.purlin.consul.client.Scope;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.kit.shape.Normalised;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

@Doc("A node together with services on it.")
@Obsolete("Use Node and Service.")
@PlacedBy({"datacenter", "namespace", "partition"})
@ImportId("<node>")
public record CatalogEntry(
        @Doc("The node's name.") @Key @Replaces @As(PathName.class)
        String node,

        @Doc("The node's IP address or host name.") @Replaces
        String address,

        @Doc("The services on the node.") @Replaces Set<Instance> services,
        @Doc(Scope.DATACENTER) @Computed @Replaces Optional<String> datacenter,

        @Doc(Scope.TOKEN) @Obsolete(Scope.TOKEN_IS_OBSOLETE) @Secret @Kept
        Optional<String> token)
        implements Checked {
    /** One service of the entry. */
    public record Instance(
            @Doc("The service's name.") @Wire("Service") String name,

            @Doc("The ID of this instance on its node; by default the name.") @Wire(Wire.BY_HAND)
            Optional<String> id,

            @Doc("The service's address, where it is not the node's.")
            Optional<String> address,

            @Doc("The service's port.") @Range(min = 0, max = 65535)
            Optional<Integer> port,

            @Doc("Tags that queries can filter instances by.")
            Set<String> tags)
            implements Normalised {
        @Override
        public Instance normalised() {
            return new Instance(name, Optional.of(serviceId()), address, port, tags);
        }

        String serviceId() {
            return id.filter(given -> !given.isEmpty()).orElse(name);
        }
    }

    @Override
    public void check(Problems problems) {
        if (services.stream().map(Instance::serviceId).distinct().count() < services.size()) {
            problems.add("services", "has two with the same ID; give each its own id");
        }
    }

    String id() {
        return node + "-" + address
                + services.stream().map(Instance::serviceId).sorted().collect(Collectors.joining(",", "-[", "]"));
    }
}
