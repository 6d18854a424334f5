package dev.purlin.proxmox.ha;

import dev.purlin.kit.Listed;
import dev.purlin.kit.Problems;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Sections;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The lifecycle of HA rules. */
final class HaRules extends Sections<HaRule> {
    HaRules(Proxmox proxmox) {
        super(proxmox, HaRule.SECTION);
    }

    @Override
    public void review(Optional<HaRule> recorded, HaRule declared, Problems problems) {
        super.review(recorded, declared, problems);
        if (!proxmox.isAtLeast(9, 0)) {
            problems.add("rule", "needs Proxmox VE 9; on version 8 use a Hagroup");
        }
    }

    /** Proxmox refuses a rule that contradicts another, as a renamed one may its former self. */
    @Override
    public boolean collides(HaRule recorded, HaRule declared) {
        return !Collections.disjoint(recorded.resources(), declared.resources());
    }

    @Override
    public List<Listed> list() {
        return proxmox.isAtLeast(9, 0) ? super.list() : List.of();
    }
}
