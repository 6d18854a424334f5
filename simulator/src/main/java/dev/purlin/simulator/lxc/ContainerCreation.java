package dev.purlin.simulator.lxc;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.guest.Checks;
import dev.purlin.simulator.guest.Drive;
import dev.purlin.simulator.guest.Feature;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.Power;
import dev.purlin.simulator.guest.Snapshots;
import dev.purlin.simulator.storage.Volume;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Creating and cloning. Both claim the ID before they answer, and a clone locks its source until it is done. */
final class ContainerCreation {
    private static final Pattern DISTRIBUTION =
            Pattern.compile("debian|devuan|ubuntu|centos|fedora|opensuse|archlinux|alpine|gentoo|nixos");

    private final Containers containers;

    ContainerCreation(Containers containers) {
        this.containers = containers;
    }

    void register(Routes routes) {
        routes.post("/nodes/{node}/lxc")
                .allows(call -> Checks.mayCreate(call, call.flag("restore")))
                .takes(ContainerSchema.OPTIONS)
                .takes(
                        "vmid!:pve-vmid ostemplate!:string(..255) password:string(5..) ssh-public-keys storage:pve-storage-id"
                                + " pool:pve-poolid start:bool ignore-unpack-errors:bool bwlimit:num(0..)")
                .takes("restore:bool force:bool unique:bool>restore ha-managed:bool")
                .returns(this::create);
        routes.post(containers.path("/clone"))
                .allows(Checks::mayClone)
                .takes(
                        "newid!:pve-vmid hostname:dns-name description pool:pve-poolid storage:pve-storage-id full:bool target:pve-node bwlimit:num(0..)")
                .takes("snapname:" + Snapshots.NAME)
                .returns(this::copy);
    }

    private String create(Call call) {
        if (call.flag("restore")) {
            return new ContainerRestore(containers, call, options(call)).start();
        }
        ObjectNode options = options(call);
        Guest guest = containers.claim(call.node(), call.vmid());
        return call.task("vzcreate", guest.vmid(), task -> {
            try {
                containers.locked(
                        guest.vmid(), 10, () -> containers.disks().allOrNone(guest, () -> fill(call, guest, options)));
            } catch (ApiError e) {
                containers.guests().remove(guest.vmid());
                throw ApiError.failure("unable to create CT " + guest.vmid() + " - " + e.text());
            }
            new Power(containers).afterCreation(call);
        });
    }

    private ObjectNode options(Call call) {
        boolean restore = call.flag("restore");
        boolean unprivileged =
                call.flag("unprivileged", !restore && containers.cluster().majorVersion() >= 9);
        if (!unprivileged && !restore) {
            call.need("/", "Sys.Modify");
        }
        Checks.sshKeys(call.text("ssh-public-keys"));
        Checks.pool(call);
        containers.disks().checkAccess(call, call.text("ostemplate"), restore ? "backup" : "vztmpl");
        ObjectNode options = call.options("unprivileged");
        options.retain(Json.keys(options).stream()
                .filter(key -> ContainerSchema.OPTIONS.has(key) && !key.startsWith("unused"))
                .toList());
        ApiError.failIf(
                !options.has("rootfs") && !containers.drives(options).isEmpty(),
                "mount points configured, but 'rootfs' not set - aborting");
        if (!options.has("rootfs")) {
            checkStorage(call, call.find("storage").orElse("local"));
        }
        if (!restore) {
            options.putIfAbsent("rootfs", Json.of("4"));
        }
        for (Drive drive : containers.drives(options)) {
            if (drive.isNew() && drive.storage().isEmpty()) {
                options.put(
                        drive.key(),
                        drive.at(call.find("storage").orElse("local") + ":" + drive.volid())
                                .print());
            }
            if (!drive.storage().isEmpty()) {
                checkStorage(call, drive.storage());
            }
        }
        for (String key : Json.keys(options)) {
            ContainerPermissions.check(containers, call, Json.object("unprivileged", unprivileged), options, key);
            options.set(key, Json.of(new ContainerUpdate(containers).stored(call, options, key)));
        }
        return unprivileged ? options.put("unprivileged", 1) : options;
    }

    private void checkStorage(Call call, String storage) {
        containers.storages().on(call.node(), storage);
        if (!containers.storages().holds(storage, "rootdir")) {
            throw ApiError.parameter("storage", "storage '" + storage + "' does not support container directories");
        }
        call.need("/storage/" + storage, "Datastore.AllocateSpace");
    }

    private void fill(Call call, Guest guest, ObjectNode options) {
        ObjectNode config = guest.config().removeAll().setAll(options);
        config.put("rootfs", containers.realise(guest, containers.drive("rootfs", options)));
        for (String key : Json.keys(options).stream().sorted().toList()) {
            if (key.startsWith("mp")) {
                config.put(key, containers.realise(guest, containers.drive(key, options)));
            } else if (key.startsWith("net")) {
                config.put(key, containers.network(options.get(key).asText(), false));
            }
        }
        // Proxmox looks inside the archive to tell the distribution; here its name has to do.
        Matcher named = DISTRIBUTION.matcher(
                containers.disks().get(guest.node(), call.text("ostemplate")).name());
        Json.object(
                        "ostype",
                        named.find() ? named.group() : "debian",
                        "arch",
                        "amd64",
                        "hostname",
                        "CT" + guest.vmid(),
                        "memory",
                        512,
                        "swap",
                        512)
                .properties()
                .forEach(fallback -> config.putIfAbsent(fallback.getKey(), fallback.getValue()));
        guest.setPool(call.find("pool").orElse(null));
    }

    private String copy(Call call) {
        Checks.pool(call);
        containers.locked(call.vmid(), 10, () -> containers.unlocked(call));
        Guest source = containers.guest(call);
        boolean full = call.flag("full", !source.isTemplate());
        List<Drive> drives = containers.attached(Snapshots.source(call, source));
        ApiError.failIf(!full && call.has("storage"), "parameter 'storage' not allowed for linked clones");
        drives.forEach(drive -> checkCloneable(call, source, drive, full));
        Guest clone = containers.claim(call.node(), (int) call.number("newid", 0));
        source.config().put("lock", "disk");
        return call.task("vzclone", source.vmid(), task -> {
            source.config().remove("lock");
            try {
                containers.disks().allOrNone(clone, () -> fillClone(call, source, clone, full));
            } catch (ApiError e) {
                containers.guests().remove(clone.vmid());
                throw ApiError.failure("clone failed: " + e.text());
            }
        });
    }

    private void checkCloneable(Call call, Guest source, Drive drive, boolean full) {
        ApiError.failIf(drive.isHostPath(), "unable to clone mountpoint '" + drive.key() + "' (type bind)");
        String storage = call.find("storage").orElse(drive.storage());
        String target = Checks.target(call);
        containers.storages().on(target, storage);
        call.need("/storage/" + storage, "Datastore.AllocateSpace");
        ApiError.failIf(
                !target.equals(source.node()) && !containers.storages().isShared(storage),
                call.has("storage")
                        ? "can't clone to non-shared storage '" + storage + "'"
                        : "can't clone CT to node '" + target + "' (CT uses local storage)");
        ApiError.failIf(
                full && source.running() && !call.has("snapname"),
                "Full clone of a running container is only possible from a snapshot");
        ApiError.failIf(
                !full && !Feature.CLONE.offered(containers, source, drive, call.has("snapname")),
                "Linked clone feature for '" + drive.volid() + "' is not available");
    }

    private void fillClone(Call call, Guest source, Guest clone, boolean full) {
        ObjectNode config = clone.config().removeAll().setAll(Snapshots.source(call, source));
        containers.ties().firewall(source).accept(clone);
        for (Drive drive : containers.drives(config)) {
            if (drive.isUnused()) {
                config.remove(drive.key());
                continue;
            }
            Volume original = containers.disks().get(source.node(), drive.volid());
            Volume made = full
                    ? containers
                            .disks()
                            .copy(original, clone, call.find("storage").orElse(drive.storage()), "")
                    : containers.disks().link(original, clone);
            config.put(drive.key(), drive.on(made).print());
        }
        Json.keys(config).stream()
                .filter(key -> key.startsWith("net"))
                .forEach(key ->
                        config.put(key, containers.network(config.get(key).asText(), true)));
        config.remove(List.of("template", "lock"));
        Stream.of("hostname", "description")
                .filter(key -> !call.text(key).isEmpty())
                .forEach(key -> config.put(key, call.text(key)));
        clone.moveTo(Checks.target(call));
        clone.setPool(call.find("pool").orElse(null));
    }
}
