package dev.purlin.proxmox.vm;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.guest.GuestKind;
import dev.purlin.proxmox.guest.GuestQuery;
import dev.purlin.proxmox.guest.GuestSummary;
import java.util.List;

@Doc("Lists the virtual machines of a node or of the cluster.")
record GetVmsLegacy(@Inline GuestQuery query) {
    record Result(
            @Doc("A name for this result.") String id,
            @Doc("The VMs, by node and then by ID.") List<GuestSummary> vms) {}

    static Result lookUp(Proxmox proxmox, GetVmsLegacy arguments) {
        return new Result(arguments.query.scope() + "_vms", arguments.query.run(proxmox, GuestKind.VM));
    }
}
