package dev.purlin.consul.mesh;

import dev.purlin.consul.client.Metadata;
import dev.purlin.consul.client.PlacedBy;
import dev.purlin.consul.client.Scope;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Replaces;
import java.util.List;
import java.util.Map;
import java.util.Optional;

@Doc("Allows or denies the connections from one service to another.")
@Obsolete("Use ConfigEntryServiceIntentions on Consul 1.9 and later.")
@PlacedBy({})
@ImportId("<id>")
record Intention(
        @Doc("The calling service, or `*` for all.") @Key String sourceName,

        @Doc("Its namespace (Enterprise).") @Key @Default("default") @Wire("SourceNS")
        String sourceNamespace,

        @Doc("The called service, or `*` for all.") @Key @Replaces
        String destinationName,

        @Doc("Its namespace (Enterprise).") @Key @Replaces @Default("default") @Wire("DestinationNS")
        String destinationNamespace,

        @Doc("What happens to the connections.") @OneOf({"allow", "deny"})
        String action,

        @Doc("What the intention is for.") Optional<String> description,
        @Doc("Labels of your own.") Map<String, String> meta,

        @Doc(Scope.DATACENTER) @Computed @Replaces @Wire(Wire.BY_HAND)
        Optional<String> datacenter)
        implements Checked {
    @Override
    public void check(Problems problems) {
        Metadata.checkDescription(problems, description);
        Metadata.checkSizes(problems, "meta", meta);
    }

    /** The two ends, of which Consul allows one intention. */
    List<String> ends() {
        return List.of(sourceNamespace, sourceName, destinationNamespace, destinationName);
    }
}
