package dev.purlin.proxmox.access;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.format.Escaped;
import java.util.List;
import java.util.Optional;

@Doc("A pool of guests and datastores, which rights can be granted on together.")
@ImportId("<poolId>")
public record Pool(
        @Doc("The pool's name; `parent/child` nests it, from Proxmox VE 8.1 on.") @Key @Replaces @Param("poolid")
        String poolId,

        @Doc("What the pool is for.") @As(Escaped.class) Optional<String> comment,
        @Doc("Its guests and datastores.") @Output List<Member> members) {

    public record Member(
            @Doc("The member's ID, such as `qemu/100`.") Optional<String> id,
            @Doc("`qemu`, `lxc` or `storage`.") Optional<String> type,
            @Doc("The node that it is on.") @Param("node") Optional<String> nodeName,

            @Doc("The guest's ID; zero for a datastore.") @Default("0") @Param("vmid")
            Optional<Integer> vmId,

            @Doc("The datastore's name; empty for a guest.") @Default("") @Param("storage")
            Optional<String> datastoreId) {}

    @Doc("Reads a pool.")
    record Get(@Doc("The pool's name.") String poolId) {}

    record Found(@Doc("The pool's name.") String id, @Inline Pool pool) {}

    @Doc("Lists the pools.")
    record GetAll() {}

    record All(
            @Doc("Always `pools`.") String id,
            @Doc("The names, sorted.") List<String> poolIds) {}
}
