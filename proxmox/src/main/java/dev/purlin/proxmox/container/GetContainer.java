package dev.purlin.proxmox.container;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.guest.Guest;
import dev.purlin.proxmox.guest.GuestKind;
import dev.purlin.proxmox.guest.GuestSummary;
import dev.purlin.proxmox.guest.Guests;
import java.util.Optional;

@Doc("Looks up a container's name, tags and state.")
record GetContainer(
        @Doc("The node that the container is on, or was last known to be.")
        String nodeName,

        @Doc("The container's ID.") int vmId,

        @Doc("Replaced in the result by the container's state.")
        Optional<String> status,

        @Doc("Replaced in the result by whether it is a template.")
        Optional<Boolean> template) {

    record Result(
            @Doc("The container's ID, as text.") String id,
            @Inline GuestSummary summary) {}

    static Result lookUp(Proxmox proxmox, GetContainer query) {
        Guest guest = new Guests(proxmox, GuestKind.CONTAINER)
                .find(query.vmId, query.nodeName)
                .orElseThrow(() -> new ProviderException("the cluster has no container " + query.vmId))
                .guest();
        return new Result(Integer.toString(query.vmId), GuestSummary.of(guest.node(), guest.status()));
    }
}
