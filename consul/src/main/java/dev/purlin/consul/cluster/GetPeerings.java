package dev.purlin.consul.cluster;

import dev.purlin.consul.client.Consul;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import java.util.List;
import java.util.Optional;

@Doc("Lists the cluster peerings.")
record GetPeerings(@Doc(Peer.PARTITION) Optional<String> partition) {
    record Result(
            @Doc("An identifier of this lookup.") String id,
            @Doc("The peerings.") List<Found> peers) {}

    record Found(
            @Doc("This cluster's name for the other one.") String name,
            @Doc("The admin partition (Enterprise).") String partition,
            @Inline GetPeering.Result peering) {}

    static Result find(Consul consul, GetPeerings query) {
        return new Result(
                "peers",
                Feature.PEERING
                        .objects(Feature.PEERING.require(consul.in(query)))
                        .map(json -> Peer.decode(json, Found.class))
                        .toList());
    }
}
