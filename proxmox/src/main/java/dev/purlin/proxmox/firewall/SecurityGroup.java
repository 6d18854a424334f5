package dev.purlin.proxmox.firewall;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Members;
import java.util.List;
import java.util.Map;
import java.util.Optional;

@Doc("A named list of firewall rules that the cluster, nodes and guests can refer to.")
@ImportId("<name>")
record SecurityGroup(
        @Doc("The name. Proxmox carries a change into the rules that refer to the group.")
        @AutoName
        @As(Spellings.GroupName.class)
        String name,

        @Doc("A comment of one line.") @As(Spellings.Remark.class)
        Optional<String> comment,

        @Doc("The rules; the first that matches a packet decides.") @Members
        List<Rule> rules,

        @Doc(SecurityGroup.NO_EFFECT) @Kept Optional<String> nodeName,
        @Doc(SecurityGroup.NO_EFFECT) @Kept Optional<Integer> vmId,
        @Doc(SecurityGroup.NO_EFFECT) @Kept Optional<Integer> containerId)
        implements Checked {
    static final String NO_EFFECT = "Has no effect, since every group belongs to the cluster.";

    @Override
    public void check(Problems problems) {
        Map.of("nodeName", nodeName, "vmId", vmId, "containerId", containerId).forEach((property, value) -> {
            if (value.isPresent()) {
                problems.warn(property, "has no effect, since every security group belongs to the cluster; remove it");
            }
        });
        Rule.checkEach(rules, problems, (rule, own) -> {
            if (Rule.isSet(rule.securityGroup())) {
                own.add("securityGroup", "is not allowed inside a security group");
            }
            if (Rule.isSet(rule.iface())) {
                own.add("iface", "is not allowed inside a security group; set it on the rule that refers to the group");
            }
        });
    }
}
