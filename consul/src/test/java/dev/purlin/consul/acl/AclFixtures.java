package dev.purlin.consul.acl;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.Cluster;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.Api;
import dev.purlin.testkit.LifecycleSuite;
import dev.purlin.testkit.Tools;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Supplier;

/** Type tokens, and ACL objects made behind the provider's back. */
public final class AclFixtures {
    static final String POLICY = "consul:index/aclPolicy:AclPolicy";
    static final String ROLE = "consul:index/aclRole:AclRole";
    static final String TOKEN = "consul:index/aclToken:AclToken";
    static final String METHOD = "consul:index/aclAuthMethod:AclAuthMethod";
    static final String RULE = "consul:index/aclBindingRule:AclBindingRule";
    static final String ROLE_POLICY = "consul:index/aclRolePolicyAttachment:AclRolePolicyAttachment";
    static final String TOKEN_POLICY = "consul:index/aclTokenPolicyAttachment:AclTokenPolicyAttachment";
    static final String TOKEN_ROLE = "consul:index/aclTokenRoleAttachment:AclTokenRoleAttachment";

    /** An unsigned JSON Web Token with no claims. */
    public static final String JWT = "eyJhbGciOiJSUzI1NiJ9.e30.c2ln";

    private AclFixtures() {}

    /** Makes a {@code policy} or a {@code role} and returns its name. */
    public static String make(Api api, String kind) {
        String name = LifecycleSuite.unique();
        api.put("acl/" + kind, "{Name: '%s'}".formatted(name));
        return name;
    }

    public static List<String> names(JsonNode links) {
        return links.findValuesAsText("Name");
    }

    /** The configuration of the only type of auth method that Consul 1.7 has. The host is called only at a login. */
    public static String kubernetes(String host) {
        return Json.text(
                Json.object().put("Host", host).put("CACert", certificate()).put("ServiceAccountJWT", JWT));
    }

    /** Consul wants some certificate, even for a host without TLS; its own root will do. */
    private static String certificate() {
        Api api = Cluster.server().api();
        Supplier<String> root =
                () -> api.get("connect/ca/roots").at("/Roots/0/RootCert").asText();
        Tools.await(
                "Consul's root certificate",
                () -> api.status("connect/ca/roots") == 200 && !root.get().isEmpty());
        return root.get();
    }

    static String makeMethod(Cluster cluster) {
        String name = LifecycleSuite.unique();
        cluster.api.put(
                "acl/auth-method",
                "{Name: '%s', Type: 'kubernetes', Config: %s}".formatted(name, kubernetes(cluster.relay.address())));
        return name;
    }

    /** Runs the work on all items at once. */
    static <T, R> List<R> together(List<T> items, Function<T, R> work) {
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            List<CompletableFuture<R>> started = items.stream()
                    .map(item -> CompletableFuture.supplyAsync(() -> work.apply(item), threads))
                    .toList();
            return started.stream().map(CompletableFuture::join).toList();
        } finally {
            threads.shutdown();
        }
    }
}
