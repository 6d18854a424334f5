package dev.purlin.proxmox.firewall;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
import dev.purlin.proxmox.client.Param;
import java.util.Optional;

@Doc("The cluster's firewall options. They stay as they are when the resource is deleted.")
@ImportId("cluster-firewall")
record ClusterOptions(
        @Doc("Whether the firewall is on. While it is off, so are those of all nodes and guests.")
        @Default("false")
        @Param(value = "enable", absent = "0")
        boolean enabled,

        @Doc("Whether ebtables rules are on. Unset means off, although Proxmox starts with them on.")
        @Default("false")
        @Param(absent = "1")
        boolean ebtables,

        @Inline Policies policies,

        @Doc("What happens to forwarded traffic that no rule matches.")
        @Default("ACCEPT")
        @OneOf({"ACCEPT", "DROP"})
        @Param("policy_forward")
        String forwardPolicy,

        @Doc("Limits how much is logged.") @Param("log_ratelimit")
        Optional<RateLimit> logRatelimit) {
    record RateLimit(
            @Doc("Whether the limit applies.") @Default("true") @Param(value = "enable", bare = true)
            boolean enabled,

            @Doc("How many packets are logged before the rate applies.") @Default("5") @Range(min = 0)
            int burst,

            @Doc("How fast the allowance fills again, such as `5/minute`.")
            @Default("1/second")
            @As(Spellings.Rate.class)
            String rate) {}
}
