package dev.purlin.proxmox.network;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Required;
import dev.purlin.proxmox.client.Param;
import java.util.Optional;
import java.util.Set;

@Doc("A Linux bond of a node's network cards. Each change reloads the node's network.")
@ImportId("<node>:<name>")
record Bond(
        @Inline Link link,

        @Doc("The cards to bond.") @Required @As(InterfaceName.class) @Param(separator = " ")
        Set<String> slaves,

        @Doc("How traffic is spread over the cards. Proxmox starts with `balance-rr`.")
        @Computed
        @OneOf({"balance-rr", "active-backup", "balance-xor", "broadcast", "802.3ad", "balance-tlb", "balance-alb"})
        @Param("bond_mode")
        Optional<String> bondMode,

        @Doc("The preferred card in the mode `active-backup`.") @As(InterfaceName.class)
        Optional<String> bondPrimary,

        @Doc("What picks a packet's card in the modes `balance-xor` and `802.3ad`.")
        @OneOf({"layer2", "layer2+3", "layer3+4"})
        @Param("bond_xmit_hash_policy")
        Optional<String> bondXmitHashPolicy)
        implements Checked {
    /** Proxmox silently drops an option that does not fit the mode. */
    @Override
    public void check(Problems problems) {
        String mode = bondMode.orElse("");
        if (slaves.isEmpty()) {
            problems.add("slaves", "must name at least one card");
        }
        if (Link.isSet(bondPrimary) && !mode.equals("active-backup")) {
            problems.add("bondPrimary", "needs the bondMode active-backup", "bondMode");
        } else if (Link.isSet(bondPrimary) && !slaves.contains(bondPrimary.orElse(""))) {
            problems.add("bondPrimary", "must be one of slaves", "slaves");
        }
        if (Link.isSet(bondXmitHashPolicy) && !mode.equals("balance-xor") && !mode.equals("802.3ad")) {
            problems.add("bondXmitHashPolicy", "needs the bondMode balance-xor or 802.3ad", "bondMode");
        }
    }
}
