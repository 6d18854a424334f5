package dev.purlin.consul.cluster;

import dev.purlin.consul.client.Scope;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.format.GoDuration;
import java.util.Optional;

@Doc("How Autopilot looks after a datacenter's servers. Deleting the resource leaves the settings as they are.")
@ImportId({"<datacenter>", AutopilotConfig.ID_PREFIX + "<datacenter>"})
public record AutopilotConfig(
        @Doc("Whether dead servers are removed when new ones join.") @Default("true")
        boolean cleanupDeadServers,

        @Doc("How long a server may be out of touch with the leader and still be healthy.")
        @Default("200ms")
        @As(GoDuration.class)
        String lastContactThreshold,

        @Doc("How many log entries a server may lag and still be healthy.") @Default("250") @Range(min = 0)
        long maxTrailingLogs,

        @Doc("How long a new server must be healthy before it may vote.") @Default("10s") @As(GoDuration.class)
        String serverStabilizationTime,

        @Doc("The node metadata key that names a server's redundancy zone (Enterprise).") @Default("")
        String redundancyZoneTag,

        @Doc("Whether automated upgrades are off (Enterprise).") @Default("false")
        boolean disableUpgradeMigration,

        @Doc("The node metadata key whose value stands in for the version in upgrades (Enterprise).") @Default("")
        String upgradeVersionTag,

        @Doc(Scope.DATACENTER) @Kept @Replaces Optional<String> datacenter) {
    static final String ID_PREFIX = "consul-autopilot-";
}
