package dev.purlin.consul.mesh;

import dev.purlin.consul.client.Metadata;
import dev.purlin.consul.client.Needs;
import dev.purlin.consul.client.PathName;
import dev.purlin.consul.client.Tenancy;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.text.Urls;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

@Doc("One source of a service's intentions. Other sources of that service may belong to other stacks.")
@ImportId({"<destination>/<source>", Tenancy.PREFIX + "<destination>/<source>", "<destination>/<source>?peer=<peer>"})
@Needs("Consul 1.9")
record IntentionSource(
        @Doc("The service that is called, or `*` for all.") @Key @Replaces @As(PathName.class) @Wire(Wire.BY_HAND)
        String destinationName,

        @Doc("The calling service, or `*` for all.") @Key @Replaces @As(PathName.class) @Wire("Name")
        String sourceName,

        @Doc("Its namespace; by default the destination's.")
        @Key
        @Replaces
        @Wire("Namespace")
        @Needs("Consul Enterprise")
        Optional<String> sourceNamespace,

        @Doc("Its partition; by default the destination's.")
        @Key
        @Replaces
        @Wire("Partition")
        @Needs("Consul Enterprise 1.11")
        Optional<String> sourcePartition,

        @Doc("The peer that it calls from.") @Key @Replaces @Wire("Peer") @Needs("Consul 1.13")
        Optional<String> sourcePeer,

        @Doc("The sameness group that it calls from.")
        @Key
        @Replaces
        @Wire("SamenessGroup")
        @Needs("Consul Enterprise 1.16")
        Optional<String> sourceSamenessGroup,

        @Doc("What happens to all its connections.") @OneOf({"allow", "deny"})
        Optional<String> action,

        @Doc("What happens to its HTTP requests; the first that matches decides.")
        List<ServiceIntentions.Permission> permissions,

        @Doc("What the intention is for.") Optional<String> description,

        @Inline Tenancy tenancy)
        implements Checked {
    @Override
    public void check(Problems problems) {
        Metadata.checkDescription(problems, description);
        problems.exactlyOne("action", "permissions");
        problems.atMostOne("sourcePartition", "sourcePeer", "sourceSamenessGroup");
        if (destinationName.equals("*") && !permissions.isEmpty()) {
            problems.add("permissions", "cannot be set when destinationName is *; use action", "destinationName");
        }
    }

    /** What tells the source from others of its name. */
    List<Map.Entry<String, String>> origin() {
        return Stream.of(
                        Map.entry("namespace", sourceNamespace),
                        Map.entry("partition", sourcePartition),
                        Map.entry("peer", sourcePeer),
                        Map.entry("samenessGroup", sourceSamenessGroup))
                .filter(part -> Rules.isSet(part.getValue()))
                .map(part -> Map.entry(part.getKey(), part.getValue().orElseThrow()))
                .toList();
    }

    String id() {
        return destinationName + "/" + sourceName + (origin().isEmpty() ? "" : "?" + Urls.form(origin()));
    }
}
