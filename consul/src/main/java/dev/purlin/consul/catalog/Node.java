package dev.purlin.consul.catalog;

import dev.purlin.consul.client.PathName;
import dev.purlin.consul.client.Scope;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Secret;
import java.util.Map;
import java.util.Optional;

@Doc("A node in the catalog that runs no agent, for external services to be registered on.")
@ImportId({"<name>", "<name>-<address>"})
public record Node(
        @Doc("The node's name.") @AutoName @Key @Replaces @As(PathName.class) @Wire("Node")
        String name,

        @Doc("The node's IP address or host name. It changes in place.")
        String address,

        @Doc("Metadata that queries can filter nodes by.") Map<String, String> meta,

        @Doc(Scope.DATACENTER) @Computed @Replaces @Wire(Wire.BY_HAND)
        Optional<String> datacenter,

        @Doc("The admin partition (Enterprise); by default the provider's.") @Kept @Replaces
        Optional<String> partition,

        @Doc(Scope.TOKEN) @Obsolete(Scope.TOKEN_IS_OBSOLETE) @Secret @Kept
        Optional<String> token) {}
