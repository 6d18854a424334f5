package dev.purlin.proxmox.vm;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.guest.Guest;
import dev.purlin.proxmox.guest.GuestKind;
import dev.purlin.proxmox.guest.Guests;
import java.util.List;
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
            @Doc("The VM's ID, as text.") String id, @Inline Summary summary) {}

    record Summary(
            @Doc("The VM's name.") String name,
            @Doc("The node that it is on.") String nodeName,
            @Doc("`running` or `stopped`.") Optional<String> status,
            @Doc("Its tags, sorted.") List<String> tags,
            @Doc("Whether it is a template.") Optional<Boolean> template,
            @Doc("Its ID.") int vmId) {

        /** From a node's list of VMs, or from the status of one. */
        static Summary of(String node, JsonNode status) {
            return new Summary(
                    status.path("name").asText(),
                    node,
                    Loose.text(status.path("status")),
                    Loose.list(status.path("tags")).stream().sorted().toList(),
                    Optional.of(Loose.flag(status.path("template"))),
                    (int) Loose.whole(status.path("vmid")));
        }
    }

    static Result lookUp(Proxmox proxmox, GetVmLegacy query) {
        Guest guest = find(proxmox, query.vmId, query.nodeName).guest();
        return new Result(Integer.toString(query.vmId), Summary.of(guest.node(), guest.status()));
    }

    static Guests.Found find(Proxmox proxmox, int id, String node) {
        return new Guests(proxmox, GuestKind.VM)
                .find(id, node)
                .orElseThrow(() -> new ProviderException("the cluster has no VM " + id));
    }
}
