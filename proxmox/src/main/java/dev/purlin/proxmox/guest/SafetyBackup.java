package dev.purlin.proxmox.guest;

import dev.purlin.kit.Declaration;
import dev.purlin.kit.Effect;
import dev.purlin.kit.Lack;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Step;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
import dev.purlin.proxmox.needs.Storage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** The backup that the setting {@code safetyBackup} puts before whatever destroys data. */
public record SafetyBackup(Storage storage, Declaration declaration, String reason) {
    /** No time is right for every size; the resource's own timeout can be shorter. */
    static final Duration LIMIT = Duration.ofDays(1);

    /** Empty if the setting is off. */
    public static Optional<SafetyBackup> of(Proxmox proxmox, String node, Declaration declaration, String reason) {
        return proxmox.settings()
                .safetyBackup()
                .map(id -> new SafetyBackup(new Storage(proxmox, node, id), declaration, reason));
    }

    /** What the first preview of a run to destroy a volume says while the setting is off. */
    public static List<Effect> hint(Proxmox proxmox, Look look) {
        return proxmox.settings().safetyBackup().isPresent()
                        || look.once("hint at safetyBackup", AtomicBoolean::new).getAndSet(true)
                ? List.of()
                : List.of(
                        Effect.Kind.PROTECTS.saying(
                                "to have guests backed up before they or their volumes are destroyed, name a storage in safetyBackup (or PURLIN_SAFETY_BACKUP)"));
    }

    /** Without VM.Backup, which depends on the guest. */
    public List<Need> needs() {
        return List.of(
                Need.of(
                        "",
                        look -> storage.lack(look, "backup")
                                .map(lack -> new Lack(
                                        "cannot be backed up: safetyBackup " + lack.text(),
                                        lack.near(),
                                        lack.stops()))),
                storage.privilege("Datastore.AllocateSpace"));
    }

    Step step(Guests.Found found, BooleanSupplier running) {
        Guest guest = found.guest();
        List<String> missed = leftOut(found);
        return Step.of("backing up " + guest, () -> take(found, running.getAsBoolean()))
                .needing(needs())
                .needing(List.of(GuestNeeds.on(guest, Optional.empty(), Privilege.Check.BY_PATH, "VM.Backup")))
                .causing(List.of(Effect.Kind.PROTECTS.saying(guest + " will first be backed up to " + storage.id())))
                .causing(
                        missed.isEmpty()
                                ? List.of()
                                : List.of(Effect.Kind.DESTROYS.saying(
                                        "the backup of " + guest + " leaves out " + String.join(", ", missed))));
    }

    private static List<String> leftOut(Guests.Found found) {
        var missed = new ArrayList<String>();
        Volumes.keysOf(found.config())
                .forEach((key, value) -> Restoration.whyLeftOut(key, value)
                        .ifPresent(why -> missed.add(
                                Volumes.describe(found, Volumes.id(value)) + " (" + key + ", " + why + ")")));
        if (found.config().has("parent")) {
            missed.add("its snapshots");
        }
        return missed;
    }

    /** Only a backup that the storage then lists counts: for a guest that has moved, Proxmox answers OK and does nothing. */
    public void take(Guests.Found found, boolean running) {
        Guest guest = found.guest();
        var note = new SafetyNote(
                reason, running, guest.node(), found.pool(Optional.empty()).orElse(""), declaration.urn());
        Backup made;
        try {
            List<String> before = Backup.on(storage, Optional.of(guest.id())).stream()
                    .map(Backup::fileId)
                    .toList();
            dump(guest, note);
            made = Backup.on(storage, Optional.of(guest.id())).stream()
                    .filter(backup -> !before.contains(backup.fileId()))
                    .max(Comparator.comparing(Backup::time))
                    .orElseThrow(() -> ProxmoxException.undone(storage.id() + " lists no new backup"));
        } catch (ProxmoxException e) {
            throw e.ending("nothing is destroyed, since the safety backup of " + guest + " failed");
        }
        try {
            Backup.file(guest.proxmox(), storage.node(), made.fileId())
                    .put(Params.of("notes", note.whole(declaration.inputs())));
        } catch (ProxmoxException e) {
            Operation.warn("the backup's notes lack the resource's inputs: " + e.getMessage());
        }
        Operation.info(
                guest + " is backed up as " + made.fileId() + "; `purlin restore " + guest.id() + "` brings it back");
    }

    /** A protected backup neither is pruned, nor counts towards the number that later ones keep. */
    private void dump(Guest guest, SafetyNote note) {
        Params params = Params.of("vmid", guest.id())
                .set("storage", storage.id())
                .set("mode", "snapshot")
                .set("compress", "zstd")
                .set("remove", false)
                .set("notes-template", note.template());
        try {
            run(guest, params.set("protected", true));
        } catch (ProxmoxException e) {
            if (!e.is(ProxmoxException.Kind.TOO_MANY_PROTECTED)) {
                throw e;
            }
            Operation.warn(storage.id() + " allows no more protected backups of " + guest
                    + ", so this one may be pruned later");
            run(guest, params.set("protected", false));
        }
    }

    /** A task whose reply was lost is left to end, and the backup is taken again. */
    private static void run(Guest guest, Params params) {
        String what = "backing up " + guest;
        Endpoint vzdump = guest.proxmox().at("nodes/{}/vzdump", guest.node());
        guest.outwait("vzdump", what, LIMIT);
        guest.proxmox()
                .requests()
                .create(() -> vzdump.start("POST", params), () -> {
                    guest.outwait("vzdump", what, LIMIT);
                    return Optional.empty();
                })
                .follow(what, LIMIT);
    }
}
