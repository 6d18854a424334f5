package dev.purlin.proxmox.ha;

import dev.purlin.kit.Listed;
import dev.purlin.kit.Problems;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Sections;
import java.util.List;
import java.util.Optional;

/** The lifecycle of HA groups. Once a cluster has turned its groups into rules, every group is gone. */
final class HaGroups extends Sections<HaGroup> {
    HaGroups(Proxmox proxmox) {
        super(proxmox, HaGroup.SECTION);
    }

    /** The names of the groups, sorted; empty if the cluster no longer takes groups. */
    static Optional<List<String>> names(Proxmox proxmox) {
        return Endpoint.unlessMissing(() -> HaGroup.SECTION.entries(proxmox, Value.empty()).stream()
                .map(HaGroup.SECTION::nameIn)
                .toList());
    }

    static void refuseIfReplacedByRules(Proxmox proxmox, Problems problems) {
        // Version 9 goes on serving groups until every node of the cluster is upgraded.
        if (proxmox.isAtLeast(9, 0) && names(proxmox).isEmpty()) {
            problems.add(
                    "group",
                    "needs Proxmox VE 8, and this cluster has HA rules in place of groups; use a Harule of type node-affinity");
        }
    }

    @Override
    public void review(Optional<HaGroup> recorded, HaGroup declared, Problems problems) {
        super.review(recorded, declared, problems);
        refuseIfReplacedByRules(proxmox, problems);
    }

    @Override
    public List<Listed> list() {
        return Endpoint.unlessMissing(super::list).orElse(List.of());
    }
}
