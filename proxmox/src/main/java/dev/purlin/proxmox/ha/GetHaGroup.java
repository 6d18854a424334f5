package dev.purlin.proxmox.ha;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.proxmox.client.Proxmox;

@Doc("Reads an HA group of Proxmox VE 8.")
record GetHaGroup(@Doc("The group's name.") String group) {

    record Result(
            @Doc("The group's name.") String id, @Inline HaGroup settings) {}

    static Result find(Proxmox proxmox, GetHaGroup query) {
        return HaGroup.SECTION.get(proxmox, query, Result.class);
    }
}
