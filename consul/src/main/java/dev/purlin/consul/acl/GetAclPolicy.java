package dev.purlin.consul.acl;

import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Tenancy;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import java.util.List;

@Doc("Finds an ACL policy by its name.")
record GetAclPolicy(
        @Doc("The policy's name.") String name, @Inline Tenancy tenancy) {
    record Result(
            @Doc("The policy's ID.") @Wire("ID") String id,
            @Doc("What the policy is for.") String description,
            @Doc("The rules.") String rules,

            @Doc("The datacenters where the policy applies; all of them if empty.")
            List<String> datacenters) {}

    static Result find(Consul consul, GetAclPolicy query) {
        return Codec.decode(new Store(consul.in(query), Kind.POLICY).lookUpNamed(query.name()), Result.class);
    }
}
