package dev.purlin.consul.mesh;

import dev.purlin.consul.client.Needs;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Required;
import dev.purlin.kit.annotation.Single;
import java.util.List;
import java.util.Map;
import java.util.Optional;

@Doc("The protocol and proxy settings of a service in the mesh.")
@ImportId({TypedEntry.IMPORT_ID, TypedEntry.IMPORT_ID_ELSEWHERE})
record ServiceDefaults(
        @Inline TypedEntry.Heading heading,

        @Doc("`tcp`, `http`, `http2` or `grpc`.") @As(AnyCase.class)
        String protocol,

        @Doc("How traffic reaches the proxy: `direct` or `transparent`.") @Needs("Consul 1.10")
        Optional<String> mode,

        @Doc("Settings for the transparent mode.") @Single @Wire("TransparentProxy") @Needs("Consul 1.10")
        Optional<TransparentProxy> transparentProxies,

        @Doc("Whether callers must use mutual TLS.")
        @OneOf({"strict", "permissive"})
        @Wire("MutualTLSMode")
        @Needs("Consul 1.16")
        Optional<String> mutualTlsMode,

        @Doc("How other datacenters reach the service.") @Single @Wire("MeshGateway")
        Optional<MeshGateway> meshGateways,

        @Doc("Paths that the proxy serves outside the mesh.") @Required @Single @Wire("Expose")
        Optional<Expose> exposes,

        @Doc("The TLS server name of a service that is outside the mesh.") @Wire("ExternalSNI")
        Optional<String> externalSni,

        @Doc("Settings for the services that this one calls.") @Single @Wire("UpstreamConfig") @Needs("Consul 1.10")
        Optional<Upstreams> upstreamConfigs,

        @Doc("Makes this an outside destination, reached through a terminating gateway.")
        @Single
        @Wire("Destination")
        @Needs("Consul 1.13")
        Optional<Destination> destinations,

        @Doc("The most connections that each instance takes at once.") @Needs("Consul 1.13")
        Optional<Integer> maxInboundConnections,

        @Doc("Milliseconds that the proxy may take to connect to its instance.") @Needs("Consul 1.13.2")
        Optional<Integer> localConnectTimeoutMs,

        @Doc("Milliseconds that the instance may take to answer its proxy.") @Needs("Consul 1.13.2")
        Optional<Integer> localRequestTimeoutMs,

        @Doc("Spreads inbound connections evenly over the proxy's threads.")
        @OneOf("exact_balance")
        @Needs("Consul 1.14")
        Optional<String> balanceInboundConnections,

        @Doc("Extensions that change the proxy's configuration, in order.") @Needs("Consul 1.15")
        List<EnvoyExtension> envoyExtensions)
        implements TypedEntry, Checked {

    @Override
    public void check(Problems problems) {
        problems.atMostOne("upstreamConfigs", "destinations");
    }

    record TransparentProxy(
            @Doc("The port that outbound traffic is redirected to.") @Range(min = 0, max = 65535)
            int outboundListenerPort,

            @Doc("Lets other proxies dial an instance by its own address.")
            boolean dialedDirectly) {}

    record MeshGateway(@Doc(Upstreams.GATEWAY_MODE) String mode) {}

    record Expose(
            @Doc("Exposes the paths of the service's HTTP and gRPC checks.")
            Optional<Boolean> checks,

            @Doc("Other paths to expose.") List<ExposedPath> paths) {}

    record ExposedPath(
            @Doc("The path, such as `/metrics`.") Optional<String> path,

            @Doc("The port where the instance serves it.") @Range(min = 0, max = 65535)
            Optional<Integer> localPathPort,

            @Doc("The port where the proxy serves it.") @Range(min = 0, max = 65535)
            Optional<Integer> listenerPort,

            @Doc("`http` or `http2`.") Optional<String> protocol) {}

    record Destination(
            @Doc("Its host names or IP addresses.") @Required
            List<String> addresses,

            @Doc("Its port.") @Range(min = 1, max = 65535) int port) {}

    record EnvoyExtension(
            @Doc("The extension, such as `builtin/lua`.") Optional<String> name,

            @Doc("Makes the proxy's configuration fail if the extension does.")
            Optional<Boolean> required,

            @Doc("The extension's arguments.") Map<String, String> arguments,

            @Doc("A constraint on the Consul versions that apply it.") @Needs("Consul 1.16")
            Optional<String> consulVersion,

            @Doc("A constraint on the Envoy versions that it is applied to.") @Needs("Consul 1.16")
            Optional<String> envoyVersion) {}
}
