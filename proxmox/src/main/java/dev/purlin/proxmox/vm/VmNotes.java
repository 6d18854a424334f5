package dev.purlin.proxmox.vm;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Unlisted;
import dev.purlin.proxmox.guest.Guests;
import dev.purlin.proxmox.guest.Whereabouts;
import dev.purlin.proxmox.vm.config.Config;
import java.util.List;
import java.util.Optional;

/**
 * What the state remembers of a VM beside its properties.
 *
 * @param ownVolumes what a replacement would destroy
 * @param uuids the VM's random identifiers, in state from before fingerprints
 */
record VmNotes(
        @Inline Whereabouts whereabouts,
        @Unlisted @Output(optional = true) List<String> ownVolumes,
        @Unlisted @Output(optional = true) Optional<List<String>> uuids,

        @Doc("The keys of Proxmox's configuration whose changes wait for a reboot; absent if none do.")
        @Output(optional = true)
        Optional<List<String>> pendingChanges) {
    /** An update that may reboot leaves nothing pending, so such a VM is not asked. */
    VmNotes seeing(Guests.Found found, String knownNode, boolean running, VmHandling handling) {
        List<String> pending = running && (!handling.rebootAfterUpdate() || pendingChanges.isPresent())
                ? List.copyOf(found.guest().pending())
                : List.of();
        return new VmNotes(
                whereabouts.seeing(found, knownNode),
                Config.of(found).ownVolumes(),
                Optional.empty(),
                Optional.of(pending).filter(keys -> !keys.isEmpty()));
    }
}
