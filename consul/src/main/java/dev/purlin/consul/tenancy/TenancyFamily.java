package dev.purlin.consul.tenancy;

import dev.purlin.consul.acl.Attachments;
import dev.purlin.consul.acl.Kind;
import dev.purlin.consul.acl.Links;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Scope;
import dev.purlin.kit.provider.Registry;
import java.util.List;
import java.util.Optional;

/** The tenancy resources. */
public final class TenancyFamily {
    private static final Kind NAMESPACE =
            new Kind("namespace", "namespace", "namespaces", "Name", Kind.Home.PRIMARY, "Consul Enterprise");
    private static final Kind PARTITION = new Kind(
            "admin partition", "partition", "partitions", "Name", Kind.Home.OWN, "Consul Enterprise 1.11 or later");
    private static final Links POLICIES = new Links("policyDefaults", "/ACLs/PolicyDefaults", Kind.POLICY, "Name");
    private static final Links ROLES = new Links("roleDefaults", "/ACLs/RoleDefaults", Kind.ROLE, "Name");

    // The provider's own namespace and partition may be the very ones that are yet to be created.
    private static final Scope ABOVE_NAMESPACES =
            new Scope(Optional.empty(), Optional.of(Tenants.DEFAULT), Optional.empty(), Optional.empty());
    private static final Scope ABOVE_PARTITIONS =
            new Scope(Optional.empty(), Optional.of(Tenants.DEFAULT), Optional.of(Tenants.DEFAULT), Optional.empty());

    private TenancyFamily() {}

    public static void register(Registry<Consul> registry) {
        registry.resource(
                "consul:index/adminPartition:AdminPartition",
                AdminPartition.class,
                consul -> new Tenants<>(consul.in(ABOVE_PARTITIONS), PARTITION, AdminPartition.class, List.of()));
        registry.resource(
                "consul:index/namespace:Namespace",
                Namespace.class,
                consul -> new Tenants<>(
                        consul.in(ABOVE_NAMESPACES), NAMESPACE, Namespace.class, List.of(POLICIES, ROLES)));
        registry.resource(
                "consul:index/namespacePolicyAttachment:NamespacePolicyAttachment",
                NamespacePolicyAttachment.class,
                consul -> new Attachments<>(
                        consul.in(ABOVE_NAMESPACES), NAMESPACE, POLICIES, NamespacePolicyAttachment::new));
        registry.resource(
                "consul:index/namespaceRoleAttachment:NamespaceRoleAttachment",
                NamespaceRoleAttachment.class,
                consul ->
                        new Attachments<>(consul.in(ABOVE_NAMESPACES), NAMESPACE, ROLES, NamespaceRoleAttachment::new));
    }
}
