package dev.purlin.consul.cluster;

import dev.purlin.consul.client.Wire;
import dev.purlin.kit.annotation.CreateOnly;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Secret;

@Doc("The dialing end of a cluster peering, made from the other cluster's PeeringToken.")
@ImportId({"<peerName>", "<partition>/<peerName>"})
public record Peering(
        @Inline Peer peer,

        @Doc("The token that the other cluster generated.") @Secret @CreateOnly @Wire("PeeringToken")
        String peeringToken,

        @Inline Peer.Status status) {}
