package dev.purlin.proxmox.firewall;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.proxmox.client.Param;
import java.util.Optional;

@Doc("The firewall options of a virtual machine or container. They stay as they are when the resource is deleted.")
@ImportId({"vm/<node>/<id>", "container/<node>/<id>"})
record GuestOptions(
        @Doc("The node that has the guest.") @Param(Param.BY_HAND)
        String nodeName,

        @Doc("The virtual machine; set this or `containerId`.")
        @Replaces
        @Range(min = 100, max = 999_999_999)
        @Param(Param.BY_HAND)
        Optional<Integer> vmId,

        @Doc("The container; set this or `vmId`.") @Replaces @Range(min = 100, max = 999_999_999) @Param(Param.BY_HAND)
        Optional<Integer> containerId,

        @Doc("Whether the firewall is on for the guest's network devices that ask for it.")
        @Default("false")
        @Param(value = "enable", absent = "0")
        boolean enabled,

        @Doc("Whether DHCP is let through.") @Default("false") @Param(absent = "1")
        boolean dhcp,

        @Doc("Whether the guest may send only from the addresses in its `ipfilter-net<n>` sets.")
        @Default("false")
        @Param(absent = "0")
        boolean ipfilter,

        @Doc("Whether the guest may send only from its own MAC addresses.") @Default("true")
        boolean macfilter,

        @Doc("Whether IPv6 neighbour discovery is let through.") @Default("false") @Param(absent = "1")
        boolean ndp,

        @Doc("Whether the guest may send router advertisements.") @Default("true") @Param(absent = "0")
        boolean radv,

        @Inline Policies policies,

        @Doc("The log level for incoming traffic.")
        @Default("nolog")
        @As(Spellings.LogLevel.class)
        @Param("log_level_in")
        String logLevelIn,

        @Doc("The log level for outgoing traffic.")
        @Default("nolog")
        @As(Spellings.LogLevel.class)
        @Param("log_level_out")
        String logLevelOut)
        implements Checked {
    @Override
    public void check(Problems problems) {
        problems.exactlyOne("vmId", "containerId");
        if (nodeName.isEmpty()) {
            problems.add("nodeName", "must name the node that has the guest");
        }
    }
}
