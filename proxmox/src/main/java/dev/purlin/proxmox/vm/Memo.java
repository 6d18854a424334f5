package dev.purlin.proxmox.vm;

import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Unlisted;
import dev.purlin.proxmox.vm.config.Config;
import java.util.List;
import java.util.Optional;

/**
 * What the state remembers of a VM beside its properties.
 *
 * @param guestId the ID, which {@code vmId} does not hold where a program gives it as -1
 * @param declaredNode the node that the program last asked for, which tells a VM that moved from one to replace
 * @param ownVolumes what a replacement would destroy
 */
record Memo(
        @Unlisted @Output(optional = true) Optional<Integer> guestId,
        @Unlisted @Output(optional = true) Optional<String> declaredNode,
        @Unlisted @Output(optional = true) List<String> ownVolumes) {

    Memo seeing(Config config, String knownNode) {
        return new Memo(Optional.of(config.id()), declaredNode.or(() -> Optional.of(knownNode)), config.ownVolumes());
    }
}
