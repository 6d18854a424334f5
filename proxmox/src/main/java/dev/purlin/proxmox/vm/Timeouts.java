package dev.purlin.proxmox.vm;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.format.GoDuration;
import java.time.Duration;
import java.util.Optional;

/** The limits of a {@code Vm} or a cloned VM, each for one step that Proxmox runs as a task. */
record Timeouts(
        @Doc("How long each step of a create may take; by default 30m.") @As(GoDuration.class)
        Optional<String> create,

        @Doc("How long a read may take.") @As(GoDuration.class)
        Optional<String> read,

        @Doc("How long each step of an update may take; by default 30m.") @As(GoDuration.class)
        Optional<String> update,

        @Doc("How long each step of a delete may take; by default 10m.") @As(GoDuration.class)
        Optional<String> delete) {

    /** These resources never reboot a guest, and pull the plug on one that takes five minutes to shut down. */
    VmHandling handling(boolean migrates, boolean stop, boolean purge, boolean unreferenced) {
        int creating = seconds(create, 1800);
        int updating = seconds(update, 1800);
        int deleting = seconds(delete, 600);
        return new VmHandling(
                migrates,
                false,
                false,
                stop,
                purge,
                unreferenced,
                creating,
                creating,
                updating,
                updating,
                updating,
                Math.min(deleting, 300),
                creating,
                deleting);
    }

    static Optional<Duration> parse(Optional<String> limit) {
        return limit.filter(text -> !text.isEmpty()).map(GoDuration::parse);
    }

    private static int seconds(Optional<String> limit, int usual) {
        return parse(limit)
                .map(time -> (int) Math.min(Integer.MAX_VALUE, Math.max(1, time.toSeconds())))
                .orElse(usual);
    }
}
