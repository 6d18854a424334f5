package dev.purlin.consul;

import dev.purlin.consul.acl.AclFamily;
import dev.purlin.consul.catalog.CatalogFamily;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.ConsulSettings;
import dev.purlin.consul.client.Right;
import dev.purlin.consul.cluster.ClusterFamily;
import dev.purlin.consul.kv.KvFamily;
import dev.purlin.consul.mesh.MeshFamily;
import dev.purlin.consul.tenancy.TenancyFamily;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.provider.Lineage;
import dev.purlin.kit.provider.Placement;
import dev.purlin.kit.provider.Provider;
import dev.purlin.kit.provider.Registry;
import dev.purlin.kit.rpc.PluginMain;
import dev.purlin.kit.text.Redactor;
import dev.purlin.kit.value.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The {@code consul} plugin. */
public final class ConsulProvider implements Provider<ConsulSettings, Consul> {
    public static void main(String[] arguments) throws IOException, InterruptedException {
        PluginMain.run(new ConsulProvider(), arguments);
    }

    @Override
    public Info info() {
        return new Info("consul", "Consul", "3.15.2", "Manages HashiCorp Consul through its HTTP API.");
    }

    @Override
    public Optional<Lineage> lineage() {
        return Optional.of(new Lineage(
                Json.parse("""
      {"csharp": {"namespaces": {"consul": "Consul"}},
       "go": {"importBasePath": "github.com/pulumi/pulumi-consul/sdk/v3/go/consul"},
       "java": {"basePackage": "com.pulumi"},
       "nodejs": {"packageName": "@pulumi/consul"},
       "python": {"packageName": "pulumi_consul"}}
      """),
                Map.of("Keys", "KeysCollection", "License", "ConsulLicense", "PeeringToken", "Token"),
                "CatalogEntryService.id|KeysKey.value",
                "consul",
                token -> "consul_" + Lineage.words(token),
                Map.of(
                        "subkeyCollection",
                        "subkey",
                        "enforcingConsecutive5xx",
                        "enforcing_consecutive_5xx",
                        "aclEnforce08Semantics",
                        "acl_enforce_0_8_semantics"),
                token -> true));
    }

    @Override
    public Class<ConsulSettings> settings() {
        return ConsulSettings.class;
    }

    @Override
    public Consul connect(ConsulSettings settings, Environment environment, Redactor redactor) {
        return Consul.connect(settings, environment, redactor);
    }

    @Override
    public String cluster(Consul consul) {
        return consul.cluster();
    }

    @Override
    public Optional<Placement<Consul>> placement(Consul consul) {
        return Optional.of(consul.placement());
    }

    @Override
    public void disconnect(Consul consul) {
        consul.logOut();
    }

    @Override
    public void register(Registry<Consul> registry) {
        KvFamily.register(registry);
        AclFamily.register(registry);
        CatalogFamily.register(registry);
        MeshFamily.register(registry);
        ClusterFamily.register(registry);
        TenancyFamily.register(registry);
    }

    /** Older servers, and newer ones for a caller without a token, do not say when they filter. */
    @Override
    public List<String> blindSpots(Consul consul) {
        return Right.lacking(Stream.of("key", "node", "service", "query")
                        .map(kind -> new Right(consul, "", kind, "", true, false, true))
                        .toList())
                .stream()
                .map(right -> "the token lacks " + right
                        + " on the prefix \"\", so Consul may leave objects out of its lists")
                .toList();
    }

    @Override
    public List<Runnable> watches(Consul consul) {
        return Watch.all(consul);
    }
}
