package dev.purlin.proxmox.sdn;

import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Section;
import dev.purlin.proxmox.client.Sections;

/** SDN objects as they are edited, whether or not that has been applied. */
class SdnSections<R extends Record & Exclusive<R>> extends Sections<R> {
    SdnSections(Proxmox proxmox, Section<R> section) {
        super(proxmox, section);
    }

    /** Deleting first does not disturb the network, since nothing changes there before an apply. */
    @Override
    public boolean collides(R recorded, R declared) {
        return recorded.collidesWith(declared);
    }
}
