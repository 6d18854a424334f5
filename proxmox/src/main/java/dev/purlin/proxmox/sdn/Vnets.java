package dev.purlin.proxmox.sdn;

import dev.purlin.kit.Problems;
import dev.purlin.proxmox.client.Proxmox;
import java.util.Optional;

/** The lifecycle of vnets, whose zone decides whether they have a tag. */
final class Vnets extends SdnSections<Vnet> {
    Vnets(Proxmox proxmox) {
        super(proxmox, Vnet.SECTION);
    }

    /** Only a zone that holds the vnet already is sure to be of the same kind when the write is made. */
    @Override
    public void review(Optional<Vnet> recorded, Vnet declared, Problems problems) {
        super.review(recorded, declared, problems);
        boolean tagged = isTagged(declared);
        if (recorded.filter(old -> old.zone().equals(declared.zone()) && isTagged(old) != tagged)
                .isEmpty()) {
            return;
        }
        String kind = kindOf(declared.zone());
        if (tagged && kind.equals("simple")) {
            problems.add("tag", "is not allowed in a simple zone; remove it");
        } else if (!tagged && kind.matches("vlan|vxlan|evpn")) {
            problems.add("tag", "is required in a zone of the kind " + kind + "; set it");
        }
    }

    private static boolean isTagged(Vnet vnet) {
        return vnet.tag().orElse(0) != 0;
    }

    /** Empty for a zone that the user may not see. */
    private String kindOf(String zone) {
        return proxmox.at(Zones.PATH)
                .get()
                .valueStream()
                .filter(entry -> entry.path("zone").asText().equals(zone))
                .map(entry -> entry.path("type").asText())
                .findFirst()
                .orElse("");
    }
}
