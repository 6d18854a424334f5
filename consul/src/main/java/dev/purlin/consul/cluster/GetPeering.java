package dev.purlin.consul.cluster;

import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import java.util.Map;
import java.util.Optional;

@Doc("Finds a cluster peering by its name.")
record GetPeering(
        @Doc("This cluster's name for the other one.") String peerName,
        @Doc(Peer.PARTITION) Optional<String> partition) {
    record Result(
            @Doc("The peering's ID.") @Wire("ID") String id,
            @Doc(Peer.META) Map<String, String> meta,
            @Inline Peer.Status status) {}

    static Result find(Consul consul, GetPeering query) {
        return Feature.PEERING
                .require(consul.in(query))
                .at("peering", query.peerName())
                .find()
                .map(json -> Peer.decode(json, Result.class))
                .orElseThrow(() -> new ProviderException("there is no peering named " + query.peerName()));
    }
}
