package dev.purlin.proxmox.ha;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.format.Unescaped;

@Doc("Reads the HA settings of a guest, with Proxmox's defaults for those that are unset.")
record GetHaResource(
        @Doc(HaResource.GUEST) @As(Names.ResourceId.class) String resourceId) {

    record Result(
            @Doc("The same as `resourceId`.") String id,
            @Doc(HaResource.TYPE) String type,

            @Doc(HaResource.STATE) @Param(absent = "started")
            String state,

            @Doc(HaResource.GROUP) String group,
            @Doc(HaResource.FAILBACK) @Param(absent = "1") boolean failback,

            @Doc(HaResource.RESTARTS) @Param(value = "max_restart", absent = "1")
            int maxRestart,

            @Doc(HaResource.RELOCATIONS) @Param(value = "max_relocate", absent = "1")
            int maxRelocate,

            @Doc(HaResource.COMMENT) @Param(via = Unescaped.class)
            String comment) {}

    static Result find(Proxmox proxmox, GetHaResource query) {
        return HaResource.SECTION.get(proxmox, query, Result.class);
    }
}
