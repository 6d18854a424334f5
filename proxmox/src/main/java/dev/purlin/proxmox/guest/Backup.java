package dev.purlin.proxmox.guest;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Named;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.needs.Storage;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** One backup of a guest. */
public record Backup(
        @Doc("Its ID, as in `local:backup/vzdump-qemu-100-2026_01_01-00_00_00.vma.zst`.")
        String fileId,

        @Doc("A node that has it.") String nodeName,
        @Doc("The ID that the guest had.") int vmId,
        @Doc("`vm` or `container`.") String guestType,
        @Doc("When it was taken, in RFC 3339.") String time,
        @Doc("Its size in bytes.") long size,
        @Doc("The first line of its notes.") String notes,

        @Doc("Whether pruning spares it.") @Named("protected")
        boolean spared) {
    private static final Pattern NAME =
            Pattern.compile("[^:]+:backup/(?:vzdump-)?(qemu|lxc|vm|ct)[-/](\\d{3,9})[-/].+");

    /** The guest that a backup's ID names, on a node that has the backup. Empty for a file that was renamed. */
    static Optional<Guest> guestOf(Proxmox proxmox, String node, String fileId) {
        return NAME.matcher(fileId)
                .results()
                .findFirst()
                .map(name -> new Guest(
                        proxmox,
                        name.group(1).matches("qemu|vm") ? GuestKind.VM : GuestKind.CONTAINER,
                        node,
                        Integer.parseInt(name.group(2))));
    }

    /** Those on all nodes that are online, newest first. Proxmox leaves out what the caller may not restore. */
    public static List<Backup> all(Proxmox proxmox, Optional<Integer> vmId) {
        return Storage.holding(proxmox, "backup").stream()
                .flatMap(storage -> on(storage, vmId).stream())
                .sorted(Comparator.comparing(Backup::time).reversed())
                .toList();
    }

    static List<Backup> on(Storage storage, Optional<Integer> vmId) {
        Proxmox proxmox = storage.proxmox();
        return proxmox.at("nodes/{}/storage/{}/content", storage.node(), storage.id())
                .with("content", "backup")
                .with("vmid", vmId)
                .get()
                .valueStream()
                .flatMap(row -> guestOf(
                                proxmox, storage.node(), row.path("volid").asText())
                        .stream()
                        .map(guest -> new Backup(
                                row.path("volid").asText(),
                                storage.node(),
                                guest.id(),
                                guest.kind().noun.toLowerCase(Locale.ROOT),
                                Instant.ofEpochSecond(Loose.whole(row.path("ctime")))
                                        .toString(),
                                Loose.whole(row.path("size")),
                                row.path("notes").asText("").lines().findFirst().orElse(""),
                                Loose.flag(row.path("protected")))))
                .toList();
    }

    static Endpoint file(Proxmox proxmox, String node, String fileId) {
        return proxmox.at(
                "nodes/{}/storage/{}/content/{}",
                node,
                Storage.of(proxmox, node, fileId).id(),
                fileId);
    }
}
