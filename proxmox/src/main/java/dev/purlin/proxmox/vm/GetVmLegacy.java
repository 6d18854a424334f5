package dev.purlin.proxmox.vm;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.guest.Guest;
import dev.purlin.proxmox.guest.GuestKind;
import dev.purlin.proxmox.guest.GuestSummary;
import dev.purlin.proxmox.guest.Guests;
import java.util.Optional;

@Doc("Looks up a virtual machine's name, tags and state.")
record GetVmLegacy(
        @Doc("The node that the VM is on, or was last known to be.")
        String nodeName,

        @Doc("The VM's ID.") int vmId,
        @Doc("Replaced in the result by the VM's state.") Optional<String> status,

        @Doc("Replaced in the result by whether it is a template.")
        Optional<Boolean> template) {

    record Result(
            @Doc("The VM's ID, as text.") String id, @Inline GuestSummary summary) {}

    static Result lookUp(Proxmox proxmox, GetVmLegacy query) {
        Guest guest = find(proxmox, query.vmId, query.nodeName).guest();
        return new Result(Integer.toString(query.vmId), GuestSummary.of(guest.node(), guest.status()));
    }

    static Guests.Found find(Proxmox proxmox, int id, String node) {
        return new Guests(proxmox, GuestKind.VM)
                .find(id, node)
                .orElseThrow(() -> new ProviderException("the cluster has no VM " + id));
    }
}
