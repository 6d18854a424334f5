package dev.purlin.consul.acl;

import static dev.purlin.consul.acl.AclFixtures.POLICY;
import static dev.purlin.consul.acl.AclFixtures.ROLE;
import static dev.purlin.consul.acl.AclFixtures.ROLE_POLICY;
import static dev.purlin.consul.acl.AclFixtures.TOKEN_POLICY;
import static dev.purlin.consul.acl.AclFixtures.TOKEN_ROLE;
import static dev.purlin.consul.acl.AclFixtures.make;
import static dev.purlin.consul.acl.AclFixtures.names;
import static dev.purlin.consul.acl.AclFixtures.together;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.consul.Cluster;
import dev.purlin.consul.OnEachConsul;
import dev.purlin.testkit.Api;
import dev.purlin.testkit.LifecycleSuite;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Relay;
import dev.purlin.testkit.Step;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AclAttachmentTest {
    @Nested
    class RolePolicy extends AttachmentSuite {
        RolePolicy() {
            super(Cluster.real(), new Subject(ROLE_POLICY, "roleId", "policy", "acl/role", "ID", "Policies"));
        }
    }

    @Nested
    class TokenPolicy extends AttachmentSuite {
        TokenPolicy() {
            super(
                    Cluster.real(),
                    new Subject(TOKEN_POLICY, "tokenId", "policy", "acl/token", "AccessorID", "Policies"));
        }
    }

    @Nested
    class TokenRole extends AttachmentSuite {
        TokenRole() {
            super(Cluster.real(), new Subject(TOKEN_ROLE, "tokenId", "role", "acl/token", "AccessorID", "Roles"));
        }
    }

    @Nested
    @OnEachConsul
    class OnOneRole {
        @RegisterExtension
        final Cluster cluster = Cluster.real();

        private final Api api = cluster.api;
        private final Plugin plugin = cluster.plugin();
        private final Managed role = plugin.create(ROLE, "{}");
        private final String path = "acl/role/" + role.id();

        @Test
        void tenAttachmentsAndTheRolesOwnUpdateRunAtOnce() {
            List<String> policies =
                    Stream.generate(() -> make(api, "policy")).limit(10).toList();
            CompletableFuture<Step> update = CompletableFuture.supplyAsync(() -> role.up("{description: 'busy'}"));
            List<Managed> attachments = together(policies, this::attach);
            assertThat(update.join().op()).isEqualTo(Step.Op.UPDATE);
            assertThat(linked()).containsExactlyInAnyOrderElementsOf(policies);
            assertThat(api.get(path).path("Description").asText()).isEqualTo("busy");

            together(attachments, attachment -> {
                attachment.destroy();
                return attachment;
            });
            assertThat(linked()).isEmpty();
        }

        @Test
        void aLinkThatAnotherWriterDropsIsMadeAgain() {
            String ours = make(api, "policy");
            String theirs = make(api, "policy");
            cluster.relay.intercept(1, request -> request.method().equals("PUT"), (request, consul) -> {
                Relay.Answer answer = consul.apply(request);
                api.edit(path, "{Policies: [{Name: '%s'}]}".formatted(theirs));
                return answer;
            });
            attach(ours);
            assertThat(linked()).containsOnly(ours, theirs);
        }

        @Test
        void twoStacksAndAnOutsiderKeepEachOthersChanges() {
            List<String> policies =
                    Stream.generate(() -> make(api, "policy")).limit(3).toList();
            Managed twin = cluster.plugin().importing(ROLE, role.id());
            String name = role.output("name").text();

            attach(policies.get(0));
            api.edit(path, "{Policies: [{Name: '%s'}, {Name: '%s'}]}".formatted(policies.get(0), policies.get(1)));
            cluster.plugin().create(ROLE_POLICY, inputs(policies.get(2)));
            role.up("{description: 'first'}");

            assertThatThrownBy(() -> twin.up("{name: '%s', description: 'second'}".formatted(name)))
                    .hasMessageContaining("description changed outside Pulumi");
            assertThat(linked()).containsExactlyInAnyOrderElementsOf(policies);
            assertThat(api.get(path).path("Description").asText()).isEqualTo("first");
        }

        /** Consul has no check-and-set for roles, so this is the loss that the manual warns of, and its mend. */
        @Test
        void aLinkMadeBetweenAnotherStacksReadAndWriteComesBackWithARefresh() {
            String ours = make(api, "policy");
            String theirs = make(api, "policy");
            Managed rival = cluster.plugin().resource(ROLE_POLICY);
            cluster.relay.intercept(1, request -> request.method().equals("PUT"), (request, consul) -> {
                rival.up(inputs(theirs));
                return consul.apply(request);
            });
            attach(ours);

            assertThat(rival.refresh()).isFalse();
            rival.up(inputs(theirs));
            assertThat(linked()).containsOnly(ours, theirs);
        }

        @Test
        void anExistingLinkIsNotTakenOver() {
            String policy = make(api, "policy");
            attach(policy);
            assertThatThrownBy(() -> attach(policy)).hasMessageContaining("import " + role.id() + ":" + policy);
            assertThatThrownBy(() -> plugin.importing(ROLE_POLICY, policy))
                    .hasMessageContaining("<ACL role>:<ACL policy>");
        }

        @Test
        void followsARenamedPolicy() {
            Managed policy = plugin.create(POLICY, "{rules: ''}");
            Managed attachment = attach(policy.output("name").text());
            String name = LifecycleSuite.unique();
            policy.up("{name: '%s', rules: ''}".formatted(name));
            attachment.up(inputs(name));
            assertThat(linked()).containsExactly(name);
        }

        private Managed attach(String policy) {
            return plugin.create(ROLE_POLICY, inputs(policy));
        }

        private String inputs(String policy) {
            return "{roleId: '%s', policy: '%s'}".formatted(role.id(), policy);
        }

        private List<String> linked() {
            return names(api.get(path).path("Policies"));
        }
    }
}
