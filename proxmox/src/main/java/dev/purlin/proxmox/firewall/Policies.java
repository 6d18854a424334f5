package dev.purlin.proxmox.firewall;

import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.proxmox.client.Param;

/** The last word on traffic, which the cluster and each guest have. */
record Policies(
        @Doc("What happens to incoming traffic that no rule matches.")
        @Default("DROP")
        @OneOf({"ACCEPT", "DROP", "REJECT"})
        @Param("policy_in")
        String inputPolicy,

        @Doc("What happens to outgoing traffic that no rule matches.")
        @Default("ACCEPT")
        @OneOf({"ACCEPT", "DROP", "REJECT"})
        @Param("policy_out")
        String outputPolicy) {}
