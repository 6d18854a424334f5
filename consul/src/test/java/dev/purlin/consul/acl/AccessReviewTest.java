package dev.purlin.consul.acl;

import static dev.purlin.testkit.LifecycleSuite.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.consul.Cluster;
import dev.purlin.kit.Operation;
import dev.purlin.kit.value.Value;
import dev.purlin.testkit.Api;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AccessReviewTest {
    private static final String POLICY = "consul:index/aclPolicy:AclPolicy";
    private static final String ROLE = "consul:index/aclRole:AclRole";
    private static final String TOKEN = "consul:index/aclToken:AclToken";

    @RegisterExtension
    final Cluster cluster = Cluster.real();

    private final Api api = cluster.api;
    private final String name = unique();
    private final Managed shop = cluster.plugin().create(POLICY, policy("write"));
    private final Managed tills =
            cluster.plugin().create(ROLE, "{name: 'tills-%s', policies: ['%s']}".formatted(name, name));

    private String policy(String level) {
        return "{name: '%s', rules: 'key_prefix \"shop/\" { policy = \"%s\" }'}".formatted(name, level);
    }

    private String till(String description, String more) {
        return api.put(
                        "acl/token",
                        "{Description: '%s', Roles: [{ID: '%s'}], %s}".formatted(description, tills.id(), more))
                .path("AccessorID")
                .asText();
    }

    private List<String> review(Managed resource, String inputs) {
        Plugin plugin = cluster.plugin();
        resource.in(plugin).preview(inputs);
        return plugin.said().stream().map(line -> line.replace("-" + name, "")).toList();
    }

    @Test
    void aTokenThatKeepsTheRightThroughAnotherPolicyIsNotListed() {
        till("till-7", "");
        api.put(
                "acl/policy",
                "{Name: 'also-%s', Rules: 'key_prefix \"shop/\" { policy = \"write\" }'}".formatted(name));
        till("till-8", "Policies: [{Name: 'also-%s'}]".formatted(name));

        assertThat(review(shop, policy("read")))
                .containsExactly(
                        "token `till-7` (through role `tills`) loses write on key_prefix `shop/` (keeping read)");
        assertThat(review(shop, policy("deny")))
                .as("a denial wins over the other policy")
                .hasSize(2);
        assertThat(review(shop, policy("write").replace("{name", "{description: 'only words', name")))
                .isEmpty();
    }

    @Test
    void rolesAttachmentsAndBindingRulesAreReviewedToo() {
        String token = till("till-7", "");
        assertThat(review(
                        tills,
                        "{name: 'tills-%s', policies: [], serviceIdentities: [{serviceName: 'pay'}]}".formatted(name)))
                .singleElement()
                .asString()
                .startsWith("token `till-7` (through role `tills`) gains ")
                .contains("write on service `pay`")
                .endsWith("and loses write on key_prefix `shop/`");
        assertThat(review(
                        cluster.plugin().resource("consul:index/aclTokenPolicyAttachment:AclTokenPolicyAttachment"),
                        "{tokenId: '%s', policy: 'global-management'}".formatted(token)))
                .containsExactly("token `till-7` gains global-management; that includes deciding who has access");
        assertThat(review(
                        cluster.plugin().resource("consul:index/aclBindingRule:AclBindingRule"),
                        "{authMethod: 'pods', bindType: 'role', bindName: 'tills-%s'}".formatted(name)))
                .contains("each login by auth method `pods` gains write on key_prefix `shop/`");
    }

    @Test
    void whatTheSameRunMakesIsFollowedAndAclWriteIsCalledOut() {
        Plugin plugin = cluster.plugin();
        plugin.resource(POLICY, "admin").preview("{name: 'admin-%s', rules: 'acl = \"write\"'}".formatted(name));
        plugin.resource(TOKEN, "boss").preview("{description: 'boss', policies: ['admin-%s']}".formatted(name));
        plugin.resource(TOKEN, "clerk").preview("{description: 'clerk', roles: ['tills-%s']}".formatted(name));

        assertThat(plugin.warnings())
                .containsExactly("token `boss` gains acl:write; that includes deciding who has access");
        assertThat(plugin.logged(Operation.Level.INFO))
                .containsExactly("token `clerk` gains write on key_prefix `shop/`");
    }

    @Test
    void aLongListIsCutWithACount() {
        IntStream.range(0, 25).forEach(i -> till("till-" + i, ""));

        assertThat(review(shop, policy("read"))).hasSize(11).last().isEqualTo("and 15 others gain or lose access");
    }

    @Test
    void neitherSecretRulesNorTokensSecretsAreShown() {
        String secret = api.get("acl/token/" + till("", "")).path("SecretID").asText();
        Plugin plugin = cluster.plugin();
        Value inputs = Props.of(policy("write").replace("shop/", "hush7e57/"));
        shop.in(plugin)
                .preview(inputs.with("rules", new Value.Str(inputs.get("rules").text() + " hush7e58 {}").hide()));

        assertThat(plugin.warnings())
                .hasSize(2)
                .anyMatch(line -> line.contains("gains access by secret rules"))
                .noneMatch(line -> line.contains("hush") || line.contains(secret));
    }

    @Test
    void withoutTheRightToListItSaysSoOnce() {
        Plugin plugin = cluster.pluginAllowed("operator = \"read\"");
        plugin.resource(TOKEN, "one").preview("{policies: ['%s']}".formatted(name));
        plugin.resource(TOKEN, "two").preview("{policies: ['%s']}".formatted(name));

        assertThat(plugin.logged(Operation.Level.INFO))
                .singleElement()
                .asString()
                .contains("acl:read");
        assertThat(plugin.preflight()).isNotEmpty().allMatch(line -> line.contains("which the token lacks"));
    }
}
