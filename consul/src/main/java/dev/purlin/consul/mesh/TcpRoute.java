package dev.purlin.consul.mesh;

import dev.purlin.consul.client.Needs;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import java.util.List;
import java.util.Optional;

@Doc("Sends the connections of an API gateway's listener to a service.")
@ImportId({TypedEntry.IMPORT_ID, TypedEntry.IMPORT_ID_ELSEWHERE})
@Needs("Consul 1.15")
record TcpRoute(
        @Inline TypedEntry.Heading heading,

        @Doc("The API gateways that it attaches to.") List<Gateways.Parent> parents,

        @Doc("The service; one at most.") List<Service> services)
        implements TypedEntry, Checked {
    @Override
    public void check(Problems problems) {
        if (services.size() > 1) {
            problems.add("services", "must have one element at most");
        }
    }

    record Service(
            @Doc("The service.") String name,

            @Inline Gateways.Elsewhere place,

            @Doc("Limits on its use.") Optional<Gateways.Limits> limits,

            @Doc("TLS for it.") @Wire("TLS") Optional<Gateways.ServiceTls> tls) {}
}
