package dev.purlin.consul.mesh;

import dev.purlin.consul.client.Needs;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.annotation.Doc;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where a route or a split sends a request, apart from the service's name, and what it does to headers. */
record Forwarding(
        @Doc("The subset of the service; by default its resolver's default subset.")
        Optional<String> serviceSubset,

        @Doc("The service's namespace; by default the entry's.")
        Optional<String> namespace,

        @Doc("The service's partition; by default the entry's.") @Needs("Consul Enterprise 1.11")
        Optional<String> partition,

        @Doc("Changes to the request's headers.") @Needs("Consul 1.11")
        Optional<HeaderChanges> requestHeaders,

        @Doc("Changes to the response's headers.") @Needs("Consul 1.11")
        Optional<HeaderChanges> responseHeaders) {

    record HeaderChanges(
            @Doc("Headers to add beside any of the same name.")
            Map<String, String> add,

            @Doc("Headers that replace any of the same name.")
            Map<String, String> set,

            @Doc("The names of headers to remove.") @Wire("Remove")
            List<String> removes) {}
}
