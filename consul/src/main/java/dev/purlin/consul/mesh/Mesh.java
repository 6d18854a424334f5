package dev.purlin.consul.mesh;

import dev.purlin.consul.client.Needs;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Replaces;
import java.util.Optional;

@Doc("The settings of the mesh as a whole.")
@ImportId({TypedEntry.IMPORT_ID, TypedEntry.IMPORT_ID_ELSEWHERE})
@Needs("Consul 1.10")
record Mesh(
        @Doc("Always `mesh`.") @Key @Replaces @Default("mesh") @OneOf({"mesh"}) @Wire(Wire.BY_HAND)
        String name,

        @Inline TypedEntry.Labels labels,

        @Doc("Settings for transparent proxies.") Optional<TransparentProxy> transparentProxy,

        @Doc("Lets services choose the permissive mode of mutual TLS.")
        @Wire("AllowEnablingPermissiveMutualTLS")
        @Needs("Consul 1.16")
        Optional<Boolean> allowEnablingPermissiveMutualTls,

        @Doc("Has Envoy refuse routes to clusters that it lacks.") @Needs("Consul 1.15")
        Optional<Boolean> validateClusters,

        @Doc("TLS between proxies.") @Wire("TLS") @Needs("Consul 1.12")
        Optional<Tls> tls,

        @Doc("How HTTP is handled.") @Wire("HTTP") @Needs("Consul 1.12")
        Optional<Http> http,

        @Doc("Settings for cluster peering.") @Needs("Consul 1.14")
        Optional<Peering> peering)
        implements TypedEntry {
    @Override
    public Heading heading() {
        return labels.under(name);
    }

    record TransparentProxy(
            @Doc("Lets them reach nothing outside the mesh.")
            Optional<Boolean> meshDestinationsOnly) {}

    record Tls(
            @Doc("For connections that a proxy accepts.") Optional<Gateways.Versions> incoming,

            @Doc("For those that it makes.") Optional<Gateways.Versions> outgoing) {}

    record Http(
            @Doc("Drops the header that forwards client certificates.")
            Optional<Boolean> sanitizeXForwardedClientCert,

            @Doc("For requests that a proxy accepts.") Optional<Incoming> incoming) {}

    record Incoming(@Doc("How they are normalised.") Optional<Normalization> requestNormalization) {}

    record Normalization(
            @Doc("Leaves paths as they are sent.") Optional<Boolean> insecureDisablePathNormalization,

            @Doc("Joins slashes that follow each other.") Optional<Boolean> mergeSlashes,

            @Doc("What happens to a path with escaped slashes.")
            @OneOf({
                "IMPLEMENTATION_SPECIFIC_DEFAULT",
                "KEEP_UNCHANGED",
                "REJECT_REQUEST",
                "UNESCAPE_AND_REDIRECT",
                "UNESCAPE_AND_FORWARD"
            })
            Optional<String> pathWithEscapedSlashesAction,

            @Doc("What happens to a header with an underscore.") @OneOf({"ALLOW", "REJECT_REQUEST", "DROP_HEADER"})
            Optional<String> headersWithUnderscoresAction) {}

    record Peering(
            @Doc("Sends the peers' control traffic through mesh gateways.")
            Optional<Boolean> peerThroughMeshGateways) {}
}
