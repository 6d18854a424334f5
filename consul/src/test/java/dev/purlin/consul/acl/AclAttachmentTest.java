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
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
            cluster.relay.intercept(
                    1,
                    request -> request.method().equals("PUT") && request.path().endsWith(path),
                    (request, consul) -> {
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

        /** Without the right to lock, each stack looks again after a pause, which costs time and so gets fewer rounds. */
        @ParameterizedTest
        @CsvSource({"true, 50", "false, 2"})
        void twoStacksAtOnceLoseNoAttachAndNoDetach(boolean mayLock, int rounds) {
            List<String> policies = List.of(make(api, "policy"), make(api, "policy"));
            List<Managed> stacks = Stream.generate(
                            () -> mayLock ? cluster.plugin() : cluster.pluginAllowed("acl = \"write\""))
                    .limit(2)
                    .map(plugin -> plugin.resource(ROLE_POLICY))
                    .toList();
            for (int round = 0; round < rounds; round++) {
                atOnce(stack -> stacks.get(stack).up(inputs(policies.get(stack))));
                assertThat(linked()).containsExactlyInAnyOrderElementsOf(policies);
                atOnce(stack -> stacks.get(stack).destroy());
                assertThat(linked()).isEmpty();
            }
            assertThat(cluster.relay.writes().stream()
                            .anyMatch(request -> request.query("acquire").isPresent()))
                    .isEqualTo(mayLock);
            assertThat(api.status("kv/purlin/locks/acl/role/" + role.id())).isEqualTo(404);
        }

        private static void atOnce(IntConsumer stack) {
            CompletableFuture<?> other = CompletableFuture.runAsync(() -> stack.accept(0));
            stack.accept(1);
            other.join();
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
