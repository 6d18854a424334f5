package dev.purlin.consul.acl;

import dev.purlin.consul.client.Tenancy;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.CreateOnly;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Members;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.kit.format.GoDuration;
import dev.purlin.kit.format.Timestamp;
import java.util.Optional;
import java.util.Set;

@Doc("An ACL token. `getAclTokenSecretId` reads its secret.")
@ImportId({"<accessorId>", Tenancy.PREFIX + "<accessorId>"})
public record AclToken(
        @Doc("The token's public ID, a UUID; by default a random one.")
        @Computed
        @Key
        @Replaces
        @As(Uuid.class)
        @Wire("AccessorID")
        Optional<String> accessorId,

        @Doc("The token's secret, a UUID. By default Consul chooses one, which stays out of the state.")
        @Secret
        @CreateOnly
        @As(Uuid.class)
        Optional<String> secretId,

        @Doc("What the token is for.") Optional<String> description,

        @Doc("The linked policies, by name. Leave it out where attachments make the links.")
        @Shared
        @Wire(Wire.BY_HAND)
        @Members
        Set<String> policies,

        @Doc("The linked roles, by name. Leave it out where attachments make the links.")
        @Shared
        @Wire(Wire.BY_HAND)
        @Members
        Set<String> roles,

        @Inline Grants grants,

        @Doc("Whether the token exists in the provider's datacenter alone.") @Replaces
        Optional<Boolean> local,

        @Doc("When the token stops working, in RFC 3339 form.") @Replaces @As(Timestamp.class)
        Optional<String> expirationTime,

        @Doc(
                "How long the token works, from 1m to 24h by Consul's default limits. The first run after that makes a new one.")
        @CreateOnly
        @As(GoDuration.class)
        Optional<String> expirationTtl,

        @Doc("When a token with `expirationTtl` stops working, in RFC 3339 form.")
        @Output(optional = true, stable = true)
        @Wire(Wire.BY_HAND)
        Optional<String> expiresAt,

        @Inline Tenancy tenancy)
        implements Checked {
    @Override
    public void check(Problems problems) {
        problems.atMostOne("expirationTime", "expirationTtl");
    }

    Optional<String> timeToLive() {
        return expirationTtl.filter(ttl -> !ttl.isEmpty());
    }
}
