package dev.purlin.proxmox.vm;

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
        @Unlisted @Output(optional = true) Optional<List<String>> uuids) {
    VmNotes seeing(Guests.Found found, String knownNode) {
        return new VmNotes(
                whereabouts.seeing(found.guest(), knownNode), Config.of(found).ownVolumes(), Optional.empty());
    }
}
