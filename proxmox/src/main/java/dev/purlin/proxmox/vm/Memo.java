package dev.purlin.proxmox.vm;

import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Unlisted;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.device.Smbios;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the state remembers of a VM beside its properties.
 *
 * @param guestId the ID, which {@code vmId} does not hold where a program gives it as -1
 * @param declaredNode the node that the program last asked for, which tells a VM that moved from one to replace
 * @param ownVolumes what a replacement would destroy
 * @param uuids the random identifiers that each new VM gets
 */
record Memo(
        @Unlisted @Output(optional = true) Optional<Integer> guestId,
        @Unlisted @Output(optional = true) Optional<String> declaredNode,
        @Unlisted @Output(optional = true) List<String> ownVolumes,
        @Unlisted @Output(optional = true) List<String> uuids) {

    Memo seeing(Config config, String knownNode) {
        return new Memo(
                Optional.of(config.id()),
                declaredNode.or(() -> Optional.of(knownNode)),
                config.ownVolumes(),
                uuids(config));
    }

    /** Whether the ID has passed to another VM. A restore can change both identifiers, so the name must differ too. */
    boolean isOfAnotherThan(Config config, String knownName) {
        return !uuids.isEmpty()
                && Collections.disjoint(uuids, uuids(config))
                && !knownName.equals(config.text("name", ""));
    }

    private static List<String> uuids(Config config) {
        return Stream.of(config.options(Smbios.KEY).text("uuid"), config.text("vmgenid"))
                .flatMap(Optional::stream)
                .toList();
    }
}
