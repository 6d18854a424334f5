package dev.purlin.examples.consul;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import com.pulumi.consul.AclPolicy;
import com.pulumi.consul.AclPolicyArgs;
import com.pulumi.consul.AclToken;
import com.pulumi.consul.AclTokenArgs;
import com.pulumi.consul.ConsulFunctions;
import com.pulumi.consul.KeyPrefix;
import com.pulumi.consul.KeyPrefixArgs;
import com.pulumi.consul.Node;
import com.pulumi.consul.NodeArgs;
import com.pulumi.consul.Service;
import com.pulumi.consul.ServiceArgs;
import com.pulumi.consul.inputs.GetAclTokenSecretIdArgs;
import com.pulumi.consul.inputs.ServiceCheckArgs;
import com.pulumi.consul.outputs.GetAclTokenSecretIdResult;
import java.util.List;
import java.util.Map;

/** A shop's settings, a token that may read them, and its database in the catalog. */
public final class Shop {
    private Shop() {}

    public static void main(String[] arguments) {
        Pulumi.run(Shop::declare);
    }

    public static void declare(Context context) {
        declare(context, "read");
    }

    public static void declare(Context context, String access) {
        var settings = new KeyPrefix(
                "settings",
                KeyPrefixArgs.builder()
                        .pathPrefix("shop/")
                        .subkeys(Map.of("currency", "EUR", "db/pool", "20", "db/timeout", "5s"))
                        .build());

        var reader = new AclPolicy(
                "read-settings",
                AclPolicyArgs.builder()
                        .rules(settings.pathPrefix()
                                .applyValue(prefix -> "key_prefix \"" + prefix + "\" { policy = \"" + access + "\" }"))
                        .build());
        var token = new AclToken(
                "shop",
                AclTokenArgs.builder()
                        .description("The shop's web servers")
                        .policies(reader.name().applyValue(List::of))
                        .build());

        var host = new Node(
                "db1", NodeArgs.builder().name("db1").address("192.0.2.10").build());
        var database = new Service(
                "postgres",
                ServiceArgs.builder()
                        .name("postgres")
                        .node(host.name())
                        .port(5432)
                        .checks(ServiceCheckArgs.builder()
                                .checkId("postgres-port")
                                .name("Accepts connections")
                                .tcp("192.0.2.10:5432")
                                .interval("10s")
                                .timeout("2s")
                                .build())
                        .build());

        context.export("database", database.address());
        context.export(
                "token",
                ConsulFunctions.getAclTokenSecretId(GetAclTokenSecretIdArgs.builder()
                                .accessorId(token.accessorId())
                                .build())
                        .applyValue(GetAclTokenSecretIdResult::secretId));
    }
}
