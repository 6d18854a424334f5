package dev.purlin.consul.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Scope;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.annotation.Secret;
import java.util.List;
import java.util.Optional;

@Doc("Lists the network segments of a datacenter (Enterprise).")
record GetNetworkSegments(
        @Doc(Scope.DATACENTER) Optional<String> datacenter,

        @Doc(Scope.TOKEN) @Obsolete(Scope.TOKEN_IS_OBSOLETE) @Secret
        Optional<String> token) {
    record Result(
            @Doc("An identifier of this lookup.") String id,
            @Doc("The datacenter that was asked.") String datacenter,

            @Doc("The segments' names; the default segment's is empty.")
            List<String> segments) {}

    static Result find(Consul consul, GetNetworkSegments query) {
        Consul scoped = Feature.SEGMENTS.require(consul.in(query));
        return new Result(
                "consul-segments-" + scoped.datacenter(),
                scoped.datacenter(),
                Feature.SEGMENTS.objects(scoped).map(JsonNode::asText).toList());
    }
}
