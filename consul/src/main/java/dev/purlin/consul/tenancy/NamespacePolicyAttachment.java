package dev.purlin.consul.tenancy;

import dev.purlin.consul.client.PlacedBy;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Replaces;

@Doc("Adds one policy to a namespace's defaults, and leaves the others alone (Enterprise).")
@PlacedBy("partition")
@ImportId("<namespace>:<policy>")
public record NamespacePolicyAttachment(
        @Doc("The namespace's name.") @Key @Replaces String namespace,

        @Doc("The name of a policy in the default namespace.") @Key @Replaces
        String policy) {}
