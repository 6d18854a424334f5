package dev.purlin.proxmox.vm;

import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.ProxmoxException;
import dev.purlin.proxmox.guest.Guest;
import dev.purlin.proxmox.guest.Guests;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Drive;
import dev.purlin.proxmox.vm.config.Plan;
import dev.purlin.proxmox.vm.device.UserAccount;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes the single writes to a VM. Each carries the digest of the configuration that it was worked out from. */
final class Editor {
    private final Conduct conduct;
    private Guest guest;
    private Optional<Config> known;

    Editor(Guests.Found found, Conduct conduct) {
        this.conduct = conduct;
        this.guest = found.guest();
        this.known = Optional.of(Config.of(found));
    }

    Guest guest() {
        return guest;
    }

    Config config() {
        if (known.isEmpty()) {
            known = Optional.of(new Config(guest.id(), guest.at("config").get()));
        }
        return known.get();
    }

    /** Notes that something has changed the configuration. */
    void forget() {
        known = Optional.empty();
    }

    /** A write that allocates nothing. */
    void write(Function<Config, Params> step, boolean running) {
        write(step, running, params -> guest.at("config").put(params));
    }

    /** The plan's changes. Allocating can outlast a request, so it runs as a task. */
    void change(Plan plan, boolean running) {
        if (plan.attached().isEmpty()) {
            write(plan::changes, running);
            return;
        }
        var images = new Images(guest);
        plan.attached().forEach((slot, backing) -> {
            if (Images.needsShell(guest.proxmox(), backing.source())) {
                plan.changes(config()).get(slot).ifPresent(drive -> images.importByShell(slot, drive));
                forget();
            }
        });
        write(
                plan::changes,
                running,
                params -> guest.at("config")
                        .run(
                                "POST",
                                images.resolved(params),
                                "adding drives to " + guest,
                                Conduct.seconds(conduct.timeoutCreate())));
    }

    private void write(Function<Config, Params> step, boolean running, Consumer<Params> send) {
        Params params = step.apply(config());
        if (params.isEmpty()) {
            return;
        }
        try {
            send.accept(guarded(params));
        } catch (ProxmoxException e) {
            // A device that the guest will not take or give up is reported after the change was stored as pending.
            boolean pending = running
                    && e.is(ProxmoxException.Kind.REJECTED)
                    && !params.without("digest", UserAccount.PASSWORD).isEmpty()
                    && step.apply(config()).without(UserAccount.PASSWORD).isEmpty();
            if (!pending) {
                throw e;
            }
            Operation.warn(guest + " could not be changed while it runs: " + e.said());
        }
    }

    void move(Plan.Move move) {
        Params params = Params.of("disk", move.drive().slot())
                .set("storage", move.storage())
                .set("format", Optional.of(move.format()).filter(format -> !format.isEmpty()))
                .set("delete", true);
        String what = "moving " + move.drive().slot() + " of " + guest + " to " + move.storage();
        guest.at("move_disk").run("POST", guarded(params), what, Conduct.seconds(conduct.timeoutMoveDisk()));
    }

    void resize(Plan.Resize resize) {
        if (resize.shrinks()) {
            throw new ProviderException(resize.property() + " " + resize.refusal());
        }
        Params params = Params.of("disk", resize.drive().slot()).set("size", resize.gigabytes() + "G");
        String what = "growing " + resize.drive().slot() + " of " + guest;
        guest.at("resize").run("PUT", guarded(params), what, Conduct.seconds(conduct.timeoutCreate()));
    }

    /** Has Proxmox look at the size of another guest's volume again. */
    void measure(Plan.Resize resize, boolean running) {
        String slot = resize.drive().slot();
        write(now -> Params.of(slot, now.unsized(slot)), running);
        int size = config().drive(slot).map(Drive::gigabytes).orElse(0);
        if (size < resize.gigabytes()) {
            throw new ProviderException(resize.property() + " cannot grow "
                    + resize.drive().volume() + ", which has " + size + " GiB and is not " + guest
                    + "'s own; grow it on the VM that owns it, and make this one depend on that");
        }
    }

    /** Proxmox maps whole storages. One is mapped if all its volumes are due on another, or if the new node lacks it. */
    void migrate(String node, boolean running, List<Plan.Move> moves, String otherwise) {
        var storages = new LinkedHashMap<String, String>();
        Set<String> there =
                moves.isEmpty() ? Set.of() : Birth.storages(guest.on(node)).keySet();
        for (Plan.Move move : moves) {
            String from = move.drive().storage();
            long along = moves.stream()
                    .filter(other -> other.drive().storage().equals(from)
                            && other.storage().equals(move.storage()))
                    .count();
            long all = config().drives().stream()
                    .filter(drive -> drive.storage().equals(from))
                    .count();
            if (along == all || !there.contains(from)) {
                storages.putIfAbsent(from, from + ":" + move.storage());
            }
        }
        String mapping = Stream.concat(storages.values().stream(), Stream.of(otherwise))
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining(","));
        Params params = Params.of("online", running)
                .set("with-local-disks", true)
                .set("targetstorage", Optional.of(mapping).filter(text -> !text.isEmpty()));
        guest = guest.migrate(node, params, Conduct.seconds(conduct.timeoutMigrate()));
        forget();
    }

    private Params guarded(Params params) {
        params.set("digest", config().text("digest"));
        forget();
        return params;
    }
}
