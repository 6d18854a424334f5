package dev.purlin.simulator.lxc;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.PropertyString;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.guest.Checks;
import dev.purlin.simulator.guest.Drive;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.Pending;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Changes to a container's configuration. Unlike a virtual machine's, it is written once, and only if all went well. Its bridges are looked for after that, so a call may fail although it took effect. */
final class ContainerUpdate {
    private static final String HOT =
            "description|onboot|startup|protection|hostname|hookscript|cores|tags|lock|memory|swap|cpulimit|cpuunits|net\\d+";

    private final Containers containers;

    ContainerUpdate(Containers containers) {
        this.containers = containers;
    }

    void register(Routes routes) {
        routes.put(containers.path("/config"))
                .needsAny(
                        "/vms/{vmid}",
                        "VM.Config.Disk",
                        "VM.Config.CPU",
                        "VM.Config.Memory",
                        "VM.Config.Network",
                        "VM.Config.Options")
                .takes(ContainerSchema.OPTIONS)
                .takes("delete:pve-configid-list revert:pve-configid-list digest:string(..40)")
                .does(call -> {
                    ApiError.failIf(call.options().isEmpty() && !call.has("delete"), "no options specified");
                    containers.locked(call.vmid(), 10, () -> update(call));
                });
    }

    private void update(Call call) {
        Guest guest = containers.unlocked(call);
        Pending pending = Pending.of(guest);
        call.checkDigest(pending.digest());
        Checks.deleteAndRevert(call, ContainerSchema.OPTIONS);
        ObjectNode options = call.options("revert");
        List<String> keys = Stream.concat(call.list("delete").stream(), Json.keys(options).stream())
                .toList();
        keys.forEach(key -> ContainerPermissions.check(containers, call, guest.config(), options, key));
        Runnable undo = pending.undo();
        try {
            pending.values().remove(call.list("revert"));
            call.list("revert").forEach(pending.deletions()::remove);
            call.list("delete").forEach(key -> delete(guest, key));
            for (String key : Json.keys(options)) {
                ApiError.failIf(key.equals("unprivileged"), "unable to modify read-only option: 'unprivileged'");
                if (containers.isDrive(key)) {
                    Checks.unprotected(guest, "can't update CT " + guest.vmid() + " drive '" + key + "'");
                }
                pending.set(key, stored(call, options, key));
            }
            pending.tidy();
            Map<String, String> errors =
                    containers.apply(guest, key -> keys.contains(key) && (!guest.running() || isHot(guest, key)));
            if (!errors.isEmpty()) {
                throw ApiError.parameters(errors);
            }
        } catch (ApiError e) {
            undo.run();
            throw e;
        }
        containers.checkBridges(guest);
    }

    private void delete(Guest guest, String key) {
        Pending pending = Pending.of(guest);
        if (guest.config().has(key) || pending.values().has(key)) {
            ApiError.failIf(key.matches("memory|rootfs|ostype"), "unable to delete required option '" + key + "'");
            ApiError.failIf(key.equals("unprivileged"), "unable to delete read-only option: 'unprivileged'");
            if (containers.isDrive(key)) {
                Checks.unprotected(guest, "can't remove CT " + guest.vmid() + " drive '" + key + "'");
            }
            pending.values().remove(key);
            pending.deletions().put(key, false);
        }
    }

    /** Mount points and devices can be added to a running container, but neither changed nor removed. */
    private static boolean isHot(Guest guest, String key) {
        return key.matches(HOT + "|unused\\d+")
                || (key.matches("(mp|dev)\\d+") && !guest.config().has(key));
    }

    /** Checks one option, and gives it as it is stored. */
    Object stored(Call call, ObjectNode options, String key) {
        String value = options.get(key).asText();
        switch (key.replaceFirst("\\d+$", "")) {
            case "rootfs", "mp" -> {
                Drive drive = containers.drive(key, options);
                ApiError.failIf(
                        !drive.isHostPath() && drive.storage().isEmpty(),
                        "unable to parse volume ID '" + drive.volid() + "'");
                ApiError.failIf(
                        !drive.isHostPath() && !containers.storages().holds(drive.storage(), "rootdir"),
                        "storage '" + drive.storage() + "' does not allow content type 'rootdir' (Container)");
            }
            case "net" -> {
                ObjectNode device = PropertyString.parse(ContainerSchema.NET, value);
                if (device.has("mtu")) {
                    containers.checkMtu(call.node(), key, device);
                }
                ApiError.failIf(
                        device.path("host-managed").asInt() == 1
                                && device.path("link_down").asInt() == 0
                                && device.path("ip6").asText().equals("auto"),
                        key + ": SLAAC is not supported for host-managed network configuration.");
            }
            case "hookscript" -> Checks.hookScript(containers.cluster(), call.node(), value);
            default -> {}
        }
        return switch (key) {
            case "nameserver", "searchdomain" -> String.join(" ", Json.split(value));
            case "tags" -> Checks.tags(containers.cluster(), value);
            case "cpuunits" -> Math.max(1, Math.min(10_000, options.get(key).asInt()));
            default -> options.get(key);
        };
    }
}
