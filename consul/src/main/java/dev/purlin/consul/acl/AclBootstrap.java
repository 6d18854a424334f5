package dev.purlin.consul.acl;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Secret;
import java.util.Optional;

@Doc("The first management token of a cluster, made through a provider that has no token. A delete leaves it in place.")
public record AclBootstrap(
        @Doc("The token's secret, a UUID; by default Consul chooses it. One that is chosen here survives a lost reply.")
        @Computed
        @Secret
        @Replaces
        @As(Uuid.class)
        Optional<String> secretId,

        @Doc("The token's public ID.") @Output(stable = true)
        String accessorId) {}
