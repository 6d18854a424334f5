package dev.purlin.proxmox.firewall;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Members;
import java.util.List;

@Doc("All firewall rules of the cluster, a node, a virtual machine or a container, in order.")
@ImportId({"cluster", "node/<node>", "vm/<node>/<id>", "container/<node>/<id>"})
record Rules(
        @Inline Scope scope,

        @Doc("The rules; the first that matches a packet decides.") @Members
        List<Rule> rules) implements Checked {
    @Override
    public void check(Problems problems) {
        Rule.checkEach(rules, problems, (rule, own) -> {
            if (scope.isGuest() && rule.forwards()) {
                own.add("type", "must be in or out for a guest");
            }
            if (scope.isGuest() && !rule.iface().orElse("").matches("|net\\d+")) {
                own.add("iface", "must name one of the guest's network devices, such as net0");
            }
        });
    }
}
