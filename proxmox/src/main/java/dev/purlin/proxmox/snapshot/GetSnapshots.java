package dev.purlin.proxmox.snapshot;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Range;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.guest.Guests;
import java.util.List;

@Doc("Lists the snapshots of a VM or a container.")
record GetSnapshots(
        @Doc("The guest, on whichever node it is.") @Range(min = 100, max = 999_999_999)
        int vmId) {
    record Result(
            @Doc("The guest's ID.") String id,
            @Doc("Its snapshots, oldest first.") List<Taken> snapshots) {}

    static Result find(Proxmox proxmox, GetSnapshots query) {
        Guests.Found found = Guests.any(proxmox, query.vmId)
                .orElseThrow(
                        () -> new ProviderException("vmId names the guest " + query.vmId + ", which does not exist"));
        return new Result(Integer.toString(query.vmId), Taken.of(found.guest()));
    }
}
