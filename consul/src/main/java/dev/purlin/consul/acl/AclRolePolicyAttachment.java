package dev.purlin.consul.acl;

import dev.purlin.consul.client.PlacedBy;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Replaces;

@Doc("Links one policy to a role, and leaves the role's other links alone.")
@PlacedBy({"namespace", "partition"})
@ImportId("<roleId>:<policy>")
public record AclRolePolicyAttachment(
        @Doc("The role's ID.") @Key @Replaces String roleId,
        @Doc("The policy's name.") @Key @Replaces String policy) {}
