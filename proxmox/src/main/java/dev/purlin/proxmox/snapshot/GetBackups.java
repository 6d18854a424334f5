package dev.purlin.proxmox.snapshot;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Range;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.guest.Backup;
import java.util.List;
import java.util.Optional;

@Doc("Lists the backups of a VM or a container, which may be gone, on the storages of all nodes that are online.")
record GetBackups(
        @Doc("The ID that the guest has or had.") @Range(min = 100, max = 999_999_999)
        int vmId,

        @Doc("Only those on this storage.") Optional<String> datastoreId) {
    record Result(
            @Doc("The guest's ID.") String id,
            @Doc("Its backups, newest first.") List<Backup> backups) {}

    static Result find(Proxmox proxmox, GetBackups query) {
        String prefix = query.datastoreId
                .filter(id -> !id.isEmpty())
                .map(id -> id + ":")
                .orElse("");
        return new Result(
                Integer.toString(query.vmId),
                Backup.all(proxmox, Optional.of(query.vmId)).stream()
                        .filter(backup -> backup.fileId().startsWith(prefix))
                        .toList());
    }
}
