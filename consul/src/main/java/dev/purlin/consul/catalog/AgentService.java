package dev.purlin.consul.catalog;

import dev.purlin.consul.client.PathName;
import dev.purlin.consul.client.PlacedBy;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import java.util.List;
import java.util.Optional;

@Doc("A service registered with the agent that the provider talks to.")
@Obsolete("Use Service, or the agent's own configuration.")
@PlacedBy({"namespace", "partition"})
@ImportId("<name>")
public record AgentService(
        @Doc("The service's name, which is also its ID.") @AutoName @Key @Replaces @As(PathName.class)
        String name,

        @Doc("The service's address, where it is not the agent's.") @Computed @Replaces
        Optional<String> address,

        @Doc("The service's port.") @Range(min = 0, max = 65535) @Replaces
        Optional<Integer> port,

        @Doc("Tags that queries can filter instances by.") @Replaces
        List<String> tags) {}
