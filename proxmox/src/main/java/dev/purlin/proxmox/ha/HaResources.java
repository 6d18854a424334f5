package dev.purlin.proxmox.ha;

import dev.purlin.kit.Problems;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Sections;
import java.util.Optional;

/** The lifecycle of HA resources, two of whose properties belong to one version of Proxmox VE each. */
final class HaResources extends Sections<HaResource> {
    HaResources(Proxmox proxmox) {
        super(proxmox, HaResource.SECTION);
    }

    @Override
    public void review(Optional<HaResource> recorded, HaResource declared, Problems problems) {
        super.review(recorded, declared, problems);
        if (!declared.group().orElse("").isEmpty() && !declared.group().equals(recorded.flatMap(HaResource::group))) {
            HaGroups.refuseIfReplacedByRules(proxmox, problems);
        }
        if (declared.failback().isPresent() && !proxmox.isAtLeast(9, 0)) {
            problems.add("failback", "needs Proxmox VE 9; on version 8 set noFailback on the Hagroup");
        }
    }
}
