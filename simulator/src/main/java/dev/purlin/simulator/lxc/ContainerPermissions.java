package dev.purlin.simulator.lxc;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.PropertyString;
import dev.purlin.simulator.guest.Checks;
import dev.purlin.simulator.guest.Disks;
import dev.purlin.simulator.guest.Drive;

/** Who may set or delete each key of a container. */
final class ContainerPermissions {
    private ContainerPermissions() {}

    /** A key that the new options lack is being deleted. */
    static void check(Containers containers, Call call, JsonNode old, JsonNode options, String key) {
        if (call.caller().isRoot()) {
            return;
        }
        switch (key.replaceFirst("\\d+$", "")) {
            case "cores", "cpuunits", "cpulimit" -> Checks.needOnGuest(call, "VM.Config.CPU");
            case "memory", "swap" -> Checks.needOnGuest(call, "VM.Config.Memory");
            case "nameserver", "searchdomain", "hostname" -> Checks.needOnGuest(call, "VM.Config.Network");
            case "net" -> {
                Checks.needOnGuest(call, "VM.Config.Network");
                if (options.has(key)) {
                    Checks.bridge(
                            call,
                            PropertyString.parse(
                                    ContainerSchema.NET, options.get(key).asText()));
                }
            }
            case "rootfs", "mp" -> {
                Checks.needOnGuest(call, "VM.Config.Disk");
                if (options.has(key)) {
                    mountPoint(call, containers.drive(key, options));
                }
            }
            case "dev" -> throw onlyRoot("configuring device passthrough");
            case "hookscript" -> throw onlyRoot("changing the hookscript");
            case "tags" -> {
                Checks.needOnGuest(call, "VM.Config.Options");
                Checks.mayRetag(call, old.path(key).asText(), options.path(key).asText());
            }
            case "features" -> features(call, old, options);
            default -> Checks.needOnGuest(call, "VM.Config.Options");
        }
    }

    private static void mountPoint(Call call, Drive drive) {
        if (drive.isHostPath()) {
            throw onlyRoot("mount point type " + (drive.volid().startsWith("/dev/") ? "device" : "bind"));
        } else if (drive.isNew()) {
            call.need("/storage/" + drive.storage(), "Datastore.AllocateSpace");
        } else {
            call.cluster().part(Disks.class).checkAccess(call, drive.volid());
        }
    }

    /** Flags are compared as text, so naming one that is off counts as changing it. */
    private static void features(Call call, JsonNode old, JsonNode options) {
        if (old.path("unprivileged").asInt() != 1) {
            throw onlyRoot("changing feature flags for privileged container");
        }
        if (!besidesNesting(old).equals(besidesNesting(options))) {
            throw onlyRoot("changing feature flags (except nesting)");
        }
        Checks.needOnGuest(call, "VM.Allocate");
    }

    private static JsonNode besidesNesting(JsonNode config) {
        return PropertyString.parse(
                        ContainerSchema.FEATURES, config.path("features").asText())
                .without("nesting");
    }

    private static ApiError onlyRoot(String what) {
        return ApiError.forbidden(what + " is only allowed for root@pam");
    }
}
