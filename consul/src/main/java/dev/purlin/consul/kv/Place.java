package dev.purlin.consul.kv;

import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Scope;
import dev.purlin.consul.client.Tenancy;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Secret;
import java.util.Optional;

/** Where some keys live, and as whom they are reached. */
public record Place(
        @Doc(Scope.DATACENTER) @Computed @Replaces Optional<String> datacenter,
        @Inline Tenancy tenancy,

        @Doc(Scope.TOKEN) @Obsolete(Scope.TOKEN_IS_OBSOLETE) @Secret @Kept
        Optional<String> token) {
    Place resolved(Consul consul) {
        return new Place(Optional.of(consul.datacenter()), tenancy, token);
    }
}
