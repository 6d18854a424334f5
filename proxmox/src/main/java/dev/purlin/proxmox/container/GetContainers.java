package dev.purlin.proxmox.container;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.guest.GuestKind;
import dev.purlin.proxmox.guest.GuestQuery;
import dev.purlin.proxmox.guest.GuestSummary;
import java.util.List;

@Doc("Lists the containers of a node or of the cluster.")
record GetContainers(@Inline GuestQuery query) {
    record Result(
            @Doc("A name for this result.") String id,
            @Doc("The containers, by node and then by ID.") List<GuestSummary> containers) {}

    static Result lookUp(Proxmox proxmox, GetContainers arguments) {
        return new Result(arguments.query.scope() + "_containers", arguments.query.run(proxmox, GuestKind.CONTAINER));
    }
}
