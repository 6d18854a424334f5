package dev.purlin.consul.acl;

import dev.purlin.consul.client.Consul;
import dev.purlin.kit.Registry;

/** The ACL resources and functions. */
public final class AclFamily {
    private AclFamily() {}

    public static void register(Registry<Consul> registry) {
        registry.resource("consul:index/aclPolicy:AclPolicy", AclPolicy.class, AclPolicies::new);
        registry.function(
                "consul:index/getAclPolicy:getAclPolicy",
                GetAclPolicy.class,
                GetAclPolicy.Result.class,
                GetAclPolicy::find);
    }
}
