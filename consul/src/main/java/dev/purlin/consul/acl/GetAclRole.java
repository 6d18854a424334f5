package dev.purlin.consul.acl;

import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Tenancy;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import java.util.List;
import java.util.Optional;

@Doc("Finds an ACL role by its name.")
record GetAclRole(
        @Doc("The role's name.") String name, @Inline Tenancy tenancy) {
    record Result(
            @Doc("The role's ID.") @Wire("ID") String id,
            @Doc("What the role is for.") String description,
            @Doc(Grants.SERVICES) List<ServiceIdentity> serviceIdentities,
            @Inline FoundGrants grants) {}

    /** The published SDKs have both properties optional here, unlike in a token. */
    record ServiceIdentity(
            @Doc(Grants.SERVICE) Optional<String> serviceName,
            @Doc(Grants.DATACENTERS) @Default("[]") Optional<List<String>> datacenters) {}

    static Result find(Consul consul, GetAclRole query) {
        return Codec.decode(new Store(consul.in(query), Kind.ROLE).lookUpNamed(query.name()), Result.class);
    }
}
