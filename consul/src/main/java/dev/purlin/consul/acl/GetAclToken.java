package dev.purlin.consul.acl;

import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Tenancy;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import java.util.List;

@Doc("Reads an ACL token, without its secret.")
record GetAclToken(
        @Doc("The token's accessor ID.") @As(Uuid.class) String accessorId,
        @Inline Tenancy tenancy) {
    record Result(
            @Doc("The accessor ID.") @Wire("AccessorID") String id,
            @Doc("What the token is for.") String description,

            @Doc("Whether the token exists in one datacenter alone.")
            boolean local,

            @Doc("When the token stops working; empty if never.")
            String expirationTime,

            @Doc("The linked roles.") List<FoundGrants.Link> roles,
            @Doc(Grants.SERVICES) List<Grants.ServiceIdentity> serviceIdentities,
            @Inline FoundGrants grants) {}

    static Result find(Consul consul, GetAclToken query) {
        return Codec.decode(new Store(consul.in(query), Kind.TOKEN).lookUp(query.accessorId()), Result.class);
    }
}
