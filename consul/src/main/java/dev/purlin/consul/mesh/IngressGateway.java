package dev.purlin.consul.mesh;

import dev.purlin.consul.client.Needs;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Required;
import java.util.List;
import java.util.Optional;

@Doc("A gateway that lets traffic from outside into the mesh.")
@ImportId({TypedEntry.IMPORT_ID, TypedEntry.IMPORT_ID_ELSEWHERE})
@Needs("Consul 1.8")
record IngressGateway(
        @Inline TypedEntry.Heading heading,

        @Doc("TLS for all listeners.") @Wire("TLS") Optional<Gateways.Tls> tls,

        @Doc("The ports that it listens on.") List<Listener> listeners,

        @Doc("Limits for every service.") @Needs("Consul 1.14")
        Optional<Gateways.Limits> defaults)
        implements TypedEntry, Checked {
    @Override
    public void check(Problems problems) {
        if (listeners.stream().map(Listener::port).distinct().count() < listeners.size()) {
            problems.add("listeners", "must each have a port of their own");
        }
    }

    record Listener(
            @Doc("The port.") @Range(min = 1, max = 65535) int port,

            @Doc("The protocol.") @Default("tcp") @OneOf({"tcp", "http", "http2", "grpc"})
            String protocol,

            @Doc("The services behind it; exactly one for `tcp`.") @Required
            List<Service> services,

            @Doc("TLS for this listener.") @Wire("TLS") @Needs("Consul 1.11")
            Optional<Gateways.Tls> tls)
            implements Checked {
        @Override
        public void check(Problems problems) {
            if (protocol.equals("tcp") && services.size() > 1) {
                problems.add("services", "must have one element, since protocol is tcp", "protocol");
            }
        }
    }

    record Service(
            @Doc("The service, or `*` for all that speak the protocol.")
            String name,

            @Inline Gateways.Elsewhere place,

            @Doc("The host names that lead to it.") List<String> hosts,

            @Doc("TLS for those hosts.") @Wire("TLS") @Needs("Consul 1.11")
            Optional<Gateways.ServiceTls> tls,

            @Doc("Changes to the request's headers.") @Needs("Consul 1.11")
            Optional<Forwarding.HeaderChanges> requestHeaders,

            @Doc("Changes to the response's headers.") @Needs("Consul 1.11")
            Optional<Forwarding.HeaderChanges> responseHeaders,

            @Inline Gateways.Limits limits) {}
}
