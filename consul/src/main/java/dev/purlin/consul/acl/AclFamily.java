package dev.purlin.consul.acl;

import dev.purlin.consul.client.Consul;
import dev.purlin.kit.provider.Registry;
import java.util.List;

/** The ACL resources and functions. */
public final class AclFamily {
    private AclFamily() {}

    public static void register(Registry<Consul> registry) {
        registry.resource(
                "consul:index/aclPolicy:AclPolicy",
                AclPolicy.class,
                consul -> new Documents<>(consul, Kind.POLICY, AclPolicy.class, List.of()));
        registry.resource(
                "consul:index/aclRole:AclRole",
                AclRole.class,
                consul -> new Documents<>(consul, Kind.ROLE, AclRole.class, List.of(Links.ROLE_POLICIES)));
        registry.resource("consul:index/aclToken:AclToken", AclToken.class, AclTokens::new);
        registry.resource("consul:index/aclBootstrap:AclBootstrap", AclBootstrap.class, AclBootstraps::new);
        registry.resource("consul:index/agentToken:AgentToken", AgentToken.class, AgentTokens::new);
        registry.resource("consul:index/aclAuthMethod:AclAuthMethod", AclAuthMethod.class, AclAuthMethods::new);
        registry.resource("consul:index/aclBindingRule:AclBindingRule", AclBindingRule.class, AclBindingRules::new);
        registry.resource(
                "consul:index/aclRolePolicyAttachment:AclRolePolicyAttachment",
                AclRolePolicyAttachment.class,
                consul -> new Attachments<>(consul, Kind.ROLE, Links.ROLE_POLICIES, AclRolePolicyAttachment::new));
        registry.resource(
                "consul:index/aclTokenPolicyAttachment:AclTokenPolicyAttachment",
                AclTokenPolicyAttachment.class,
                consul -> new Attachments<>(consul, Kind.TOKEN, Links.TOKEN_POLICIES, AclTokenPolicyAttachment::new));
        registry.resource(
                "consul:index/aclTokenRoleAttachment:AclTokenRoleAttachment",
                AclTokenRoleAttachment.class,
                consul -> new Attachments<>(consul, Kind.TOKEN, Links.TOKEN_ROLES, AclTokenRoleAttachment::new));
        registry.function(
                "consul:index/getAclPolicy:getAclPolicy",
                GetAclPolicy.class,
                GetAclPolicy.Result.class,
                GetAclPolicy::find);
        registry.function(
                "consul:index/getAclRole:getAclRole", GetAclRole.class, GetAclRole.Result.class, GetAclRole::find);
        registry.function(
                "consul:index/getAclToken:getAclToken", GetAclToken.class, GetAclToken.Result.class, GetAclToken::find);
        registry.function(
                "consul:index/getAclTokenSecretId:getAclTokenSecretId",
                GetAclTokenSecretId.class,
                GetAclTokenSecretId.Result.class,
                GetAclTokenSecretId::find);
        registry.function(
                "consul:index/getAclAuthMethod:getAclAuthMethod",
                GetAclAuthMethod.class,
                GetAclAuthMethod.Result.class,
                GetAclAuthMethod::find);
    }
}
