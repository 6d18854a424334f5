package dev.purlin.consul.acl;

import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Tenancy;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.kit.shape.Records;
import java.util.List;
import java.util.Map;

@Doc("Finds an auth method by its name.")
record GetAclAuthMethod(
        @Doc("The method's name.") String name, @Inline Tenancy tenancy) {
    record Result(
            @Doc("The method's name.") String id,
            @Doc("The kind of identity provider.") String type,
            @Doc("The name that Consul's UI shows.") String displayName,
            @Doc("What the method is for.") String description,

            @Doc("How long its tokens live; zero is for ever.")
            String maxTokenTtl,

            @Doc("Whether its tokens are `local` or `global`.")
            String tokenLocality,

            @Doc("The method's settings, as a JSON object.") @Secret
            String configJson,

            @Doc("The same settings as a map; empty if any of them is a list or an object.")
            @Obsolete("Use configJson.")
            @Secret
            Map<String, String> config,

            @Doc("Rules that choose the namespace of a new token.")
            List<AclAuthMethod.NamespaceRule> namespaceRules) {}

    static Result find(Consul consul, GetAclAuthMethod query) {
        AclAuthMethod method = AclAuthMethods.of(new Store(consul.in(query), Kind.AUTH_METHOD).lookUp(query.name()));
        return Records.with(Records.convert(method, Result.class), "id", method.name());
    }
}
