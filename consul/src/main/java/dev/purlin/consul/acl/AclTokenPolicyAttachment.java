package dev.purlin.consul.acl;

import dev.purlin.consul.client.PlacedBy;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Replaces;

@Doc("Links one policy to a token, and leaves the token's other links alone.")
@PlacedBy({"namespace", "partition"})
@ImportId("<tokenId>:<policy>")
public record AclTokenPolicyAttachment(
        @Doc("The token's accessor ID.") @Key @Replaces String tokenId,
        @Doc("The policy's name.") @Key @Replaces String policy) {}
