package dev.purlin.simulator.qemu;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Route;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Task;
import dev.purlin.simulator.core.Tasks;
import dev.purlin.simulator.guest.Checks;
import dev.purlin.simulator.guest.Disks;
import dev.purlin.simulator.guest.Drive;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.Pending;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One change to a configuration. It is stored key by key, so a failure leaves the earlier keys pending. */
final class VmUpdate {
    private final Vms vms;
    private final Call call;
    private final ObjectNode options;
    private final List<String> deleted;
    private final Set<String> touched = new LinkedHashSet<>();
    private final List<String> bootOrder = new ArrayList<>();

    VmUpdate(Vms vms, Call call, List<String> deleted) {
        this.vms = vms;
        this.call = call;
        this.deleted =
                deleted.stream().map(key -> key.equals("cdrom") ? "ide2" : key).toList();
        Checks.deleteAndRevert(call, VmSchema.OPTIONS);

        try {
            call.find("hookscript").ifPresent(volid -> Checks.hookScript(vms.cluster(), call.node(), volid));
        } catch (ApiError e) {
            throw ApiError.parameter("hookscript", e.text() + "\n");
        }
        options = VmOptions.of(vms, call, false);
        ApiError.failIf(
                options.isEmpty() && deleted.isEmpty() && call.list("revert").isEmpty(), "no options specified");
        checked();
    }

    static void register(Routes routes, Vms vms) {
        Function<String, Route> config = method -> routes.add(method, vms.path("/config"))
                .needsAny(
                        "/vms/{vmid}",
                        "VM.Config.Disk",
                        "VM.Config.CDROM",
                        "VM.Config.CPU",
                        "VM.Config.Memory",
                        "VM.Config.Network",
                        "VM.Config.HWType",
                        "VM.Config.Options",
                        "VM.Config.Cloudinit")
                .takes(VmSchema.OPTIONS)
                .takes(
                        "delete:pve-configid-list revert:pve-configid-list force:bool>delete digest:string(..40) skiplock:bool");
        config.apply("PUT").does(call -> new VmUpdate(vms, call, call.list("delete")).run());
        config.apply("POST")
                .takes("background_delay:int(1..30) import-working-storage:pve-storage-id")
                .returns(call -> new VmUpdate(vms, call, call.list("delete")).inTask());
        routes.put(vms.path("/unlink"))
                .needs("/vms/{vmid}", "VM.Config.Disk")
                .takes("idlist!:pve-configid-list force:bool")
                .does(call -> new VmUpdate(vms, call, call.list("idlist")).run());
    }

    static void checkDigest(Call call, Guest guest) {
        ApiError.failIf(
                !List.of("", "0", Pending.of(guest).digest()).contains(call.text("digest")),
                "checksum mismatch (file change by other user?)");
    }

    private @Nullable String inTask() {
        String upid = call.task("qmconfig", call.vmid(), task -> run());
        Tasks tasks = vms.cluster().part(Tasks.class);
        Task task = tasks.find(upid).orElseThrow();
        if (!call.has("background_delay")
                || !tasks.await(task, Duration.ofSeconds(call.number("background_delay", 0)))) {
            return upid;
        }
        ApiError.failIf(
                task.failed(),
                "failed to update VM " + call.vmid() + ": " + task.exitStatus().orElseThrow());
        return null;
    }

    private Guest checked() {
        checkDigest(call, vms.guest(call));
        Guest guest = vms.unlocked(call);
        if (options.has("memory") || options.has("balloon")) {
            ObjectNode next = guest.config().deepCopy();
            next.setAll(Pending.of(guest).values());
            next.setAll(options);
            ApiError.failIf(
                    next.path("balloon").asInt()
                            > VmSchema.parse(VmSchema.MEMORY, next, "memory")
                                    .path("current")
                                    .asInt(512),
                    "balloon value too large (must be smaller than assigned memory)");
        }
        return guest;
    }

    private void run() {
        vms.locked(call.vmid(), 10, () -> {
            Guest guest = checked();
            Pending pending = Pending.of(guest);
            if (options.has("tags") || deleted.contains("tags")) {
                Checks.mayRetag(call, guest.config().path("tags").asText(), call.text("tags"));
            }
            bootOrder.addAll(Json.list(
                    VmSchema.parse(VmSchema.BOOT, guest.config(), "boot").path("order")));
            for (String key : call.list("revert")) {
                dropPending(guest, key);
                pending.deletions().remove(key);
            }
            deleted.forEach(key -> delete(guest, key));
            // Proxmox takes the keys in no fixed order; an explicit boot order goes last here, so that it wins.
            Json.keys(options).stream()
                    .sorted(Comparator.comparing((String key) -> key.equals("boot"))
                            .thenComparing(key -> key))
                    .forEach(key -> set(guest, key));
            pending.tidy();
            Map<String, String> errors =
                    guest.running() ? new Hotplug(vms, guest).apply(touched) : vms.applyPending(guest);
            if (!errors.isEmpty()) {
                throw ApiError.parameters(errors);
            }
        });
    }

    private void delete(Guest guest, String key) {
        Pending pending = Pending.of(guest);
        ObjectNode holder = guest.config().has(key) ? guest.config() : pending.values();
        VmPermissions.check(call, holder, key);
        if (!holder.has(key)) {
            return;
        }
        if (key.startsWith("unused")) {
            Drive unused = vms.drive(key, holder);
            Checks.unprotected(guest, "can't remove unused disk '" + unused.volid() + "'");
            if (Disks.owner(unused.volid()) == guest.vmid()) {
                call.need("/storage/" + unused.storage(), "Datastore.AllocateSpace");
            }
            vms.detach(guest, unused, true);
            holder.remove(key);
            return;
        } else if (vms.isDrive(key)) {
            Checks.unprotected(guest, "can't remove drive '" + key + "'");
        }
        dropPending(guest, key);
        pending.deletions().put(key, call.flag("force"));
        touched.add(key);
        if (bootOrder.remove(key)) {
            stage(guest, "boot", VmOptions.bootOrder(bootOrder));
        }
    }

    private void set(Guest guest, String key) {
        ObjectNode config = guest.config();
        if (config.has(key)) {
            VmPermissions.check(call, config, key);
        }
        if (vms.isDrive(key) && !key.startsWith("unused")) {
            setDrive(guest, vms.drive(key, options));
            return;
        }
        VmOptions.checkStorable(options, key);
        stage(guest, key, options.get(key));
        if (key.equals("cipassword")) {
            // It skips the pending section, and so is never counted as a change to the cloud-init drive.
            Pending.of(guest).commit(key);
        }
        if (key.equals("ostype")
                && !touched.contains("machine")
                && !Pending.of(guest).values().has("machine")) {
            VmOptions.pinnedMachine(config, options.get(key).asText())
                    .ifPresent(machine -> stage(guest, "machine", machine));
        } else if (key.equals("boot")) {
            for (String device :
                    Json.list(VmSchema.parse(VmSchema.BOOT, options, key).path("order"))) {
                if (deleted.contains(device)
                        || !(config.has(device) || Pending.of(guest).values().has(device))) {
                    Pending.of(guest).values().remove(key);
                    throw ApiError.failure("invalid bootorder: device '" + device + "' does not exist'");
                }
            }
            if (options.get(key).asText().contains("order=") && config.has("bootdisk")) {
                Pending.of(guest).deletions().put("bootdisk", false);
            }
        }
    }

    private void setDrive(Guest guest, Drive drive) {
        String key = drive.key();
        if (key.equals("tpmstate0") && guest.config().has(key)) {
            Drive old = vms.drive(key, guest.config());
            ApiError.failIf(
                    old.volid().equals(drive.volid())
                            && old.option("version").equals("v2.0")
                                    != drive.option("version").equals("v2.0"),
                    "cannot change TPM state version after creation");
        }
        dropPending(guest, key);
        ObjectNode others = guest.config().deepCopy().setAll(Pending.of(guest).values());
        stage(guest, key, new VmDrives(vms, call).realise(guest, drive, others));
        if (!bootOrder.isEmpty() && drive.isCd() && !drive.isCloudInit() && !bootOrder.contains(key)) {
            bootOrder.add(key);
            stage(guest, "boot", VmOptions.bootOrder(bootOrder));
        }
    }

    /** A volume that was only pending must not be lost with its key. */
    private void dropPending(Guest guest, String key) {
        ObjectNode values = Pending.of(guest).values();
        if (vms.isDrive(key) && values.has(key)) {
            vms.detach(guest, vms.drive(key, values), false);
        }
        values.remove(key);
        vms.dropAttachedUnused(guest);
    }

    private void stage(Guest guest, String key, Object value) {
        Pending.of(guest).set(key, value);
        touched.add(key);
    }
}
