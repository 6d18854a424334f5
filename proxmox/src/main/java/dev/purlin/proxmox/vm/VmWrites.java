package dev.purlin.proxmox.vm;

import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.ProxmoxException;
import dev.purlin.proxmox.guest.Guest;
import dev.purlin.proxmox.guest.GuestEditor;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.ConfigDiff;
import dev.purlin.proxmox.vm.config.Drive;
import dev.purlin.proxmox.vm.device.UserAccount;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;

/** The writes to a VM's configuration. Each is spelled out against the configuration of its moment. */
record VmWrites(GuestEditor editor, Duration allocating) {
    Config config() {
        return new Config(editor.guest().id(), editor.config());
    }

    /** A write that allocates nothing. */
    void write(Function<Config, Params> part) {
        write(part, params -> editor.guest().at("config").put(params));
    }

    /** All that is set or changed. Allocating can outlast a request, so it runs as a task. */
    void change(ConfigDiff diff) {
        if (diff.attached().isEmpty()) {
            write(diff::changes);
            return;
        }
        Guest guest = editor.guest();
        var images = new Images(guest);
        diff.attached().forEach((slot, backing) -> {
            if (Images.needsShell(guest.proxmox(), backing.source())) {
                diff.changes(config()).get(slot).ifPresent(drive -> images.importByShell(slot, drive));
                editor.forget();
            }
        });
        write(
                diff::changes,
                params -> guest.at("config")
                        .run("POST", images.resolved(params), "adding drives to " + guest, allocating));
    }

    private void write(Function<Config, Params> part, Consumer<Params> send) {
        Params params = part.apply(config());
        if (params.isEmpty()) {
            return;
        }
        try {
            send.accept(editor.guarded(params));
        } catch (ProxmoxException e) {
            // A device that the guest will not take or give up is reported after the change was stored as pending.
            boolean pending = editor.isRunning()
                    && e.is(ProxmoxException.Kind.REJECTED)
                    && !params.without("digest", UserAccount.PASSWORD).isEmpty()
                    && isStored(part);
            if (!pending) {
                throw e;
            }
            Operation.warn(editor.guest() + " could not be changed while it runs: " + e.said());
        }
    }

    /** False also if that cannot be found out, so that the refusal is the error that is shown. */
    private boolean isStored(Function<Config, Params> part) {
        try {
            return part.apply(config()).without(UserAccount.PASSWORD).isEmpty();
        } catch (ProxmoxException unreadable) {
            return false;
        }
    }

    /** Has Proxmox look at the size of another guest's volume again. */
    void measure(ConfigDiff.Resize resize) {
        String slot = resize.drive().slot();
        write(now -> Params.of(slot, now.unsized(slot)));
        int size = config().drive(slot).map(Drive::gigabytes).orElse(0);
        if (size < resize.gigabytes()) {
            throw new ProviderException(resize.property() + " cannot grow "
                    + resize.drive().volume() + ", which has " + size + " GiB and is not " + editor.guest()
                    + "'s own; grow it on the VM that owns it, and make this one depend on that");
        }
    }
}
