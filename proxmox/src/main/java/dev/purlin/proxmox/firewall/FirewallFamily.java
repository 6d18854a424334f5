package dev.purlin.proxmox.firewall;

import dev.purlin.kit.provider.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources of this package. */
public final class FirewallFamily {
    private FirewallFamily() {}

    public static void register(Registry<Proxmox> registry) {
        registry.resource("proxmoxve:cluster/firewallLegacy:FirewallLegacy", ClusterOptions.class, Options::ofCluster);
        registry.resource("proxmoxve:node/firewall:Firewall", NodeOptions.class, Options::ofNodes);
        registry.resource("proxmoxve:firewall/optionsLegacy:OptionsLegacy", GuestOptions.class, Options::ofGuests);
        registry.resource("proxmoxve:firewall/rulesLegacy:RulesLegacy", Rules.class, RuleSets::new);
        registry.resource("proxmoxve:firewall/aliasLegacy:AliasLegacy", Alias.class, Aliases::new);
        registry.resource("proxmoxve:firewall/ipsetLegacy:IpsetLegacy", Ipset.class, Ipsets::new);
        registry.resource(
                "proxmoxve:cluster/firewall/security/groupLegacy:GroupLegacy",
                SecurityGroup.class,
                SecurityGroups::new);
    }
}
