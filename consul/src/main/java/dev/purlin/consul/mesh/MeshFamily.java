package dev.purlin.consul.mesh;

import com.google.common.base.CaseFormat;
import dev.purlin.consul.client.Consul;
import dev.purlin.kit.provider.Registry;

/** The mesh resources and functions. */
public final class MeshFamily {
    private MeshFamily() {}

    public static void register(Registry<Consul> registry) {
        registry.resource("consul:index/configEntry:ConfigEntry", ConfigEntry.class, ConfigEntries::new);
        typed(registry, "service-defaults", ServiceDefaults.class);
        typed(registry, "service-intentions", ServiceIntentions.class);
        typed(registry, "service-resolver", ServiceResolver.class);
        typed(registry, "service-router", ServiceRouter.class);
        typed(registry, "service-splitter", ServiceSplitter.class);
        typed(registry, "proxy-defaults", ProxyDefaults.class);
        typed(registry, "mesh", Mesh.class);
        typed(registry, "ingress-gateway", IngressGateway.class);
        typed(registry, "terminating-gateway", TerminatingGateway.class);
        typed(registry, "api-gateway", ApiGateway.class);
        typed(registry, "http-route", HttpRoute.class);
        typed(registry, "tcp-route", TcpRoute.class);
        typed(registry, "inline-certificate", InlineCertificate.class);
        typed(registry, "file-system-certificate", FileSystemCertificate.class);
        typed(registry, "jwt-provider", JwtProvider.class);
        typed(registry, "exported-services", ServiceExports.class);
        registry.resource(
                "consul:index/configEntryServiceIntentionsSource:ConfigEntryServiceIntentionsSource",
                IntentionSource.class,
                IntentionSources::new);
        registry.resource(
                "consul:index/configEntryV2ExportedServices:ConfigEntryV2ExportedServices",
                ExportedServices.class,
                ExportedServicesLifecycle::new);
        registry.resource("consul:index/intention:Intention", Intention.class, Intentions::new);
        registry.resource(
                "consul:index/certificateAuthority:CertificateAuthority",
                CertificateAuthority.class,
                CertificateAuthorities::new);
        registry.function(
                "consul:index/getConfigEntry:getConfigEntry",
                GetConfigEntry.class,
                GetConfigEntry.Result.class,
                GetConfigEntry::find);
        registry.function(
                "consul:index/getConfigEntryV2ExportedServices:getConfigEntryV2ExportedServices",
                GetExportedServices.class,
                GetExportedServices.Result.class,
                GetExportedServices::find);
    }

    private static <R extends Record & TypedEntry> void typed(Registry<Consul> registry, String kind, Class<R> record) {
        String name = CaseFormat.LOWER_HYPHEN.to(CaseFormat.UPPER_CAMEL, kind);
        registry.resource(
                "consul:index/configEntry" + name + ":ConfigEntry" + name,
                record,
                consul -> new TypedEntries<>(consul, kind, record));
    }
}
