package dev.purlin.simulator.qemu;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.PropertyString;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Task;
import dev.purlin.simulator.guest.Checks;
import dev.purlin.simulator.guest.Drive;
import dev.purlin.simulator.guest.Feature;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.Power;
import dev.purlin.simulator.guest.Snapshots;
import dev.purlin.simulator.storage.Volume;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Creating and cloning. A create claims its ID before it answers, a clone only inside its task. */
final class VmCreation {
    private static final List<String> BUSES = List.of("ide", "scsi", "virtio", "sata");

    private final Vms vms;

    VmCreation(Vms vms) {
        this.vms = vms;
    }

    void register(Routes routes) {
        routes.post("/nodes/{node}/qemu")
                .allows(call -> Checks.mayCreate(call, call.has("archive")))
                .takes(VmSchema.OPTIONS)
                .takes(
                        "vmid!:pve-vmid pool:pve-poolid storage:pve-storage-id start:bool bwlimit:int(0..) import-working-storage:pve-storage-id")
                .takes("archive:string(..255) force:bool>archive unique:bool>archive ha-managed:bool")
                .returns(this::create);
        routes.post(vms.path("/clone"))
                .allows(Checks::mayClone)
                .takes(
                        "newid!:pve-vmid name:dns-name description pool:pve-poolid storage:pve-storage-id format:raw|qcow2|vmdk full:bool target:pve-node bwlimit:int(0..)")
                .takes("snapname:" + Snapshots.NAME)
                .returns(call -> {
                    vms.probed(call);
                    cloneable(call);
                    int newid = (int) call.number("newid", 0);
                    return call.task(
                            "qmclone",
                            call.vmid(),
                            task -> vms.locked(
                                    call.vmid(), 1, () -> vms.locked(newid, 1, () -> copy(call, newid, task))));
                });
    }

    private String create(Call call) {
        Checks.pool(call);
        if (call.has("storage")) {
            call.need("/storage/{storage}", "Datastore.AllocateSpace");
        }
        if (call.flag("start")) {
            Checks.needOnGuest(call, "VM.PowerMgmt");
        }
        ObjectNode options = VmOptions.of(vms, call, true);
        if (call.has("archive")) {
            return new VmRestore(vms, call, options).start();
        }
        String failed = "unable to create VM " + call.vmid() + " - ";
        Guest guest;
        try {
            guest = vms.claim(call.node(), call.vmid());
        } catch (ApiError e) {
            throw ApiError.failure(failed + e.text());
        }
        return call.task("qmcreate", guest.vmid(), task -> {
            try {
                vms.locked(guest.vmid(), 1, () -> vms.disks().allOrNone(guest, () -> fill(call, guest, options)));
            } catch (ApiError e) {
                vms.guests().remove(guest.vmid());
                throw ApiError.failure(failed + e.printed());
            }
            new Power(vms).afterCreation(call);
        });
    }

    private void fill(Call call, Guest guest, ObjectNode options) {
        Checks.mayRetag(call, "", call.text("tags"));
        Json.keys(options).forEach(key -> VmOptions.checkStorable(options, key));
        ObjectNode config = guest.config().removeAll().setAll(options);
        for (Drive drive : vms.drives(options)) {
            config.put(drive.key(), new VmDrives(vms, call).realise(guest, drive, options));
        }
        config.put(
                "meta",
                "creation-qemu=" + Qemu.VERSION + ",ctime=" + vms.cluster().now());
        if (config.path("boot").asText().isEmpty()) {
            config.put("boot", VmOptions.bootOrder(defaultBootOrder(config)));
        }
        config.putIfAbsent("smbios1", Json.of("uuid=" + UUID.randomUUID()));
        if (!config.path("arch").asText().equals("aarch64")) {
            config.putIfAbsent("vmgenid", Json.of(UUID.randomUUID().toString()));
        }
        VmOptions.pinnedMachine(config, config.path("ostype").asText())
                .ifPresent(machine -> config.put("machine", machine));
        guest.setPool(call.find("pool").orElse(null));
    }

    /** The first disk, the first CD drive and the first network device. */
    private List<String> defaultBootOrder(ObjectNode config) {
        List<String> drives =
                BUSES.stream().flatMap(bus -> present(config, bus)).toList();
        return Stream.of(
                        drives.stream().filter(key -> !vms.drive(key, config).isCd()),
                        drives.stream().filter(key -> vms.drive(key, config).isCd()),
                        present(config, "net"))
                .flatMap(keys -> keys.limit(1))
                .toList();
    }

    static Stream<String> present(JsonNode config, String family) {
        return IntStream.range(0, 32).mapToObj(i -> family + i).filter(config::has);
    }

    private Guest cloneable(Call call) {
        Checks.pool(call);
        String target = Checks.target(call);
        boolean away = !target.equals(call.node());
        call.find("storage").ifPresent(storage -> {
            vms.storages().on(target, storage);
            if (!vms.storages().holds(storage, "images")) {
                throw ApiError.parameter("storage", "storage '" + storage + "' does not support vm images");
            }
            ApiError.failIf(
                    away && !vms.storages().isShared(storage), "can't clone to non-shared storage '" + storage + "'");
        });
        Guest source = vms.unlocked(call);
        ObjectNode original = Snapshots.source(call, source);
        boolean full = call.flag("full", !source.isTemplate());
        Stream.of("storage", "format")
                .forEach(name -> ApiError.failIf(
                        !full && call.has(name), "parameter '" + name + "' not allowed for linked clones"));
        present(original, "net").forEach(key -> Checks.bridge(call, VmSchema.parse(VmSchema.NET, original, key)));
        for (Drive drive : vms.drives(original)) {
            ApiError.failIf(drive.isHostPath(), "unable to parse volume ID '" + drive.volid() + "'");
            if (drive.isUnused() || drive.storage().isEmpty()) {
                continue;
            }
            ApiError.failIf(
                    away && !vms.storages().isShared(drive.storage()),
                    "can't clone VM to node '" + target + "' (VM uses local storage)");
            ApiError.failIf(
                    full
                            && source.running()
                            && !call.has("snapname")
                            && drive.key().equals("tpmstate0"),
                    "cannot clone TPM state while VM is running");
            if (!drive.isCd()) {
                call.need("/storage/" + call.find("storage").orElse(drive.storage()), "Datastore.AllocateSpace");
                boolean copied = isCopied(drive, full);
                ApiError.failIf(
                        !(copied ? Feature.COPY : Feature.CLONE).offered(vms, source, drive, call.has("snapname")),
                        (copied ? "Full" : "Linked") + " clone feature is not supported for "
                                + (call.has("snapname") ? "a snapshot of '" : "'") + drive.volid() + "' (" + drive.key()
                                + ")");
            }
        }
        int newid = (int) call.number("newid", 0);
        ApiError.failIf(
                vms.guests().find(newid).isPresent(), "unable to create VM " + newid + ": config file already exists");
        return source;
    }

    private static boolean isCopied(Drive drive, boolean full) {
        return full || drive.isCloudInit() || drive.key().equals("tpmstate0");
    }

    private void copy(Call call, int newid, Task task) {
        Guest source = cloneable(call);
        task.log("creating a clone of VM " + source.vmid() + " with ID " + newid);
        Guest clone = vms.guests().create(call.node(), "qemu", newid);
        ObjectNode config = clone.config().setAll(Snapshots.source(call, source));
        vms.ties().firewall(source).accept(clone);
        try {
            vms.disks().allOrNone(clone, () -> copyDrives(call, source, clone));
        } catch (ApiError e) {
            vms.guests().remove(newid);
            throw ApiError.failure("clone failed: " + e.text());
        }
        renewIdentity(vms, config, true);
        config.remove("template");
        config.put(
                "name",
                call.find("name").orElse("Copy-of-VM-" + config.path("name").asText(call.text("vmid"))));
        call.find("description").filter(text -> !text.isEmpty()).ifPresent(text -> config.put("description", text));
        clone.moveTo(Checks.target(call));
        clone.setPool(call.find("pool").orElse(null));
    }

    /** A copy is a new generation. If it is to run beside its original, it gets addresses and a UUID of its own. */
    static void renewIdentity(Vms vms, ObjectNode config, boolean unique) {
        if (unique) {
            present(config, "net").forEach(key -> config.put(key, VmOptions.network(vms, config, key, true)));
            ObjectNode smbios = VmSchema.parse(VmSchema.SMBIOS, config, "smbios1")
                    .put("uuid", UUID.randomUUID().toString());
            config.put("smbios1", PropertyString.print(VmSchema.SMBIOS, smbios));
        }
        if (!config.path("vmgenid").asText("0").equals("0")) {
            config.put("vmgenid", UUID.randomUUID().toString());
        }
    }

    private void copyDrives(Call call, Guest source, Guest clone) {
        for (Drive drive : vms.drives(clone.config())) {
            if (drive.isUnused()) {
                clone.config().remove(drive.key());
            } else if (drive.hasOwnVolume()) {
                Volume original = vms.disks().get(source.node(), drive.volid());
                Volume made = isCopied(drive, call.flag("full", !source.isTemplate()))
                        ? vms.disks()
                                .copy(
                                        original,
                                        clone,
                                        call.find("storage").orElse(drive.storage()),
                                        call.text("format"))
                        : vms.disks().link(original, clone);
                clone.config().put(drive.key(), drive.on(made).print());
            }
        }
    }
}
