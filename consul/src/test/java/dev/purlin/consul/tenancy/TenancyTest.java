package dev.purlin.consul.tenancy;

import static dev.purlin.consul.acl.AclFixtures.make;
import static dev.purlin.consul.acl.AclFixtures.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulFill;
import dev.purlin.consul.ConsulSuite;
import dev.purlin.consul.OnEachConsul;
import dev.purlin.consul.acl.AttachmentSuite;
import dev.purlin.consul.standin.Namespaces;
import dev.purlin.consul.standin.StandIn;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class TenancyTest {
    private static final String NAMESPACE = "consul:index/namespace:Namespace";
    private static final String PARTITION = "consul:index/adminPartition:AdminPartition";
    private static final String POLICY = "consul:index/namespacePolicyAttachment:NamespacePolicyAttachment";
    private static final String ROLE = "consul:index/namespaceRoleAttachment:NamespaceRoleAttachment";

    private static Cluster enterprise() {
        return Cluster.realOr(Namespaces.install(new StandIn()));
    }

    @Test
    void aServerWithoutThemNamesTheEditionInThePreview() {
        Cluster.assumeBefore("1.7+ent");
        try (Cluster cluster = Cluster.real()) {
            Plugin plugin = cluster.plugin();
            assertThatThrownBy(() -> plugin.resource(NAMESPACE).preview("{}"))
                    .hasMessageContaining("need Consul Enterprise");
            assertThatThrownBy(() -> plugin.resource(PARTITION).preview("{}")).hasMessageContaining("Enterprise 1.11");
            assertThatThrownBy(() -> plugin.resource(ROLE).preview("{namespace: 'a', role: 'b'}"))
                    .hasMessageContaining("need Consul Enterprise");
            assertThatThrownBy(() -> plugin.importing(NAMESPACE, "team"))
                    .hasMessageContaining("need Consul Enterprise");
        }
    }

    @Nested
    @OnEachConsul(since = "1.11+ent")
    class OfANamespace extends ConsulSuite {
        OfANamespace() {
            super(enterprise());
        }

        @Override
        protected Scenario scenario(String name) {
            String policy = make(api, "policy");
            String path = "namespace/" + name;
            return new Scenario(
                            NAMESPACE,
                            "{name: '%s', description: 'team', meta: {a: 'b'}, policyDefaults: ['%s']}"
                                    .formatted(name, policy))
                    .storedAs(namespace -> assertThat(names(api.get(path).at("/ACLs/PolicyDefaults")))
                            .containsExactly(policy))
                    .updating("{meta: {c: 'd'}, roleDefaults: ['%s']}".formatted(make(api, "role")))
                    .removing("description", "meta", "policyDefaults")
                    .replacing("{partition: 'default'}")
                    .drifting(namespace -> api.edit(path, "{ACLs: {}}"))
                    .deletedBy(namespace -> api.delete(path));
        }

        @Test
        void everyField() {
            Cluster.assumeStandIn();
            api.put("acl/policy?partition=east", "{Name: 'reader'}");
            api.put("acl/role?partition=east", "{Name: 'staff'}");
            ConsulFill.of(cluster, NAMESPACE)
                    .with("{name: 'team-{n}', partition: 'east', policyDefaults: ['reader'], roleDefaults: ['staff']}")
                    .named("{policyDefaults: 'ACLs.PolicyDefaults.*.Name', roleDefaults: 'ACLs.RoleDefaults.*.Name'}")
                    .importedBy(namespace -> "east/" + namespace.id())
                    .verify();
        }

        @Test
        void aDeleteAndACreateBothWaitUntilTheNameIsFree() {
            Cluster.assumeStandIn();
            api.put("namespace", "{Name: 'team'}");
            api.delete("namespace/team");
            Managed namespace = cluster.plugin().create(NAMESPACE, "{name: 'team'}");
            namespace.in(cluster.plugin()).destroy();
            assertThat(api.status("namespace/team")).isEqualTo(404);
        }

        @Test
        void theDefaultNamespaceIsLeftInPlace() {
            Plugin plugin = cluster.plugin();
            plugin.importing(NAMESPACE, "default").destroy();
            assertThat(plugin.warnings()).singleElement().asString().contains("cannot delete the default namespace");
        }
    }

    @Nested
    @OnEachConsul(since = "1.16+ent")
    class OfAPartition extends ConsulSuite {
        OfAPartition() {
            super(enterprise());
        }

        @Override
        protected Scenario scenario(String name) {
            String path = "partition/" + name;
            return new Scenario(PARTITION, "{name: '%s', description: 'east', disableGossip: true}".formatted(name))
                    .storedAs(partition -> assertThat(
                                    api.get(path).path("DisableGossip").asBoolean())
                            .isTrue())
                    .updating("{description: 'west'}")
                    .removing("description", "disableGossip")
                    .replacing("{name: '%s-other'}".formatted(name))
                    .drifting(partition -> api.edit(path, "{DisableGossip: false}"))
                    .deletedBy(partition -> api.delete(path));
        }

        @Test
        void everyField() {
            ConsulFill.of(cluster, PARTITION).with("{name: 'east-{n}'}").verify();
        }
    }

    @Nested
    @OnEachConsul(since = "1.11+ent")
    class OfAPolicyAttachment extends AttachmentSuite {
        OfAPolicyAttachment() {
            super(enterprise(), new Subject(POLICY, "namespace", "policy", "namespace", "Name", "ACLs.PolicyDefaults"));
        }
    }

    @Nested
    @OnEachConsul(since = "1.11+ent")
    class OfARoleAttachment extends AttachmentSuite {
        OfARoleAttachment() {
            super(enterprise(), new Subject(ROLE, "namespace", "role", "namespace", "Name", "ACLs.RoleDefaults"));
        }
    }
}
