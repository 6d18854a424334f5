package dev.purlin.consul.mesh;

import dev.purlin.consul.client.Needs;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.OneOf;
import java.util.List;
import java.util.Optional;

/** The blocks that gateways and their routes share. */
final class Gateways {
    private Gateways() {}

    record Elsewhere(
            @Doc("Its namespace; by default the entry's.") @Needs("Consul Enterprise")
            Optional<String> namespace,

            @Doc("Its partition; by default the entry's.") @Needs("Consul Enterprise 1.11")
            Optional<String> partition) {}

    record Versions(
            @Doc("The oldest TLS version to accept.")
            @OneOf({"TLS_AUTO", "TLSv1_0", "TLSv1_1", "TLSv1_2", "TLSv1_3"})
            @Wire("TLSMinVersion")
            Optional<String> tlsMinVersion,

            @Doc("The newest.") @OneOf({"TLS_AUTO", "TLSv1_0", "TLSv1_1", "TLSv1_2", "TLSv1_3"}) @Wire("TLSMaxVersion")
            Optional<String> tlsMaxVersion,

            @Doc("The cipher suites for TLS 1.2 and older.") List<String> cipherSuites) {}

    record Sds(
            @Doc("The Envoy cluster of the secret discovery service.")
            Optional<String> clusterName,

            @Doc("The certificate's name there.") Optional<String> certResource) {}

    record Tls(
            @Doc("Serves a certificate of the mesh's authority.")
            Optional<Boolean> enabled,

            @Doc("Where another certificate comes from.") @Wire("SDS") @Needs("Consul 1.11")
            Optional<Sds> sds,

            @Inline Versions versions) {}

    record ServiceTls(
            @Doc("Where the certificate for the service's hosts comes from.") @Wire("SDS")
            Optional<Sds> sds) {}

    record Limits(
            @Inline Upstreams.Limits limits,

            @Doc("When failing instances are taken out of use.")
            Optional<Upstreams.PassiveHealthCheck> passiveHealthCheck) {}

    record Parent(
            @Doc("The API gateway.") String name,

            @Doc("The kind of entry.") @Default("api-gateway") @OneOf({"api-gateway"})
            String kind,

            @Doc("Its listener; by default all that fit.") Optional<String> sectionName,

            @Inline Elsewhere place) {}
}
