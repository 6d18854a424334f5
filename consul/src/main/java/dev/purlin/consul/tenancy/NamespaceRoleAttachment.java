package dev.purlin.consul.tenancy;

import dev.purlin.consul.client.PlacedBy;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Replaces;

@Doc("Adds one role to a namespace's defaults, and leaves the others alone (Enterprise).")
@PlacedBy("partition")
@ImportId("<namespace>:<role>")
public record NamespaceRoleAttachment(
        @Doc("The namespace's name.") @Key @Replaces String namespace,

        @Doc("The name of a role in the default namespace.") @Key @Replaces
        String role) {}
