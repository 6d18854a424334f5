package dev.purlin.consul.cluster;

import dev.purlin.consul.client.Scope;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Secret;
import java.util.List;
import java.util.Optional;

@Doc("A link between the servers of two datacenters (Enterprise). Each of the two needs one.")
@ImportId("<id>")
public record NetworkArea(
        @Doc("The datacenter at the other end.") @Key @Replaces
        String peerDatacenter,

        @Doc("Addresses of the other datacenter's servers to join.") @Replaces @Wire("RetryJoin")
        List<String> retryJoins,

        @Doc("Whether the area's traffic uses TLS.") @Default("false") @Wire("UseTLS")
        boolean useTls,

        @Doc(Scope.DATACENTER) @Computed @Replaces @Wire(Wire.BY_HAND)
        Optional<String> datacenter,

        @Doc(Scope.TOKEN) @Obsolete(Scope.TOKEN_IS_OBSOLETE) @Secret @Kept
        Optional<String> token) {}
