package dev.purlin.consul.cluster;

import dev.purlin.consul.client.Wire;
import dev.purlin.kit.annotation.CreateOnly;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Secret;
import java.util.List;
import java.util.Optional;

@Doc("The accepting end of a cluster peering, with the token that lets the other cluster dial it.")
@ImportId({"<peerName>", "<partition>/<peerName>"})
public record PeeringToken(
        @Inline Peer peer,

        @Doc("Addresses, as `host:port`, to put in the token instead of the servers' own.")
        @CreateOnly
        @Wire("ServerExternalAddresses")
        List<String> serverExternalAddresses,

        @Doc("The token. Consul shows it only once, so it is empty after an import.")
        @Output(stable = true)
        @Secret
        @Kept
        Optional<String> peeringToken) {}
