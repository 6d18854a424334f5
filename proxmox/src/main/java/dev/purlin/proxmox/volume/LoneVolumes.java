package dev.purlin.proxmox.volume;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Delete;
import dev.purlin.kit.Effect;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Lack;
import dev.purlin.kit.Lifecycle;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Plan;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Step;
import dev.purlin.kit.Update;
import dev.purlin.kit.value.Json;
import dev.purlin.proxmox.client.Demands;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
import dev.purlin.proxmox.guest.Guest;
import dev.purlin.proxmox.guest.GuestIds;
import dev.purlin.proxmox.guest.GuestKind;
import dev.purlin.proxmox.guest.Guests;
import dev.purlin.proxmox.guest.SafetyBackup;
import dev.purlin.proxmox.guest.Volumes;
import dev.purlin.proxmox.needs.Storage;
import dev.purlin.proxmox.ssh.NodeShell;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

record LoneVolumes(Proxmox proxmox) implements Lifecycle<Volume> {
    private static final Pattern ID =
            Pattern.compile("([^/]+)/([^:/]+):(?:\\d+/)?(vm|subvol)-(\\d{3,9})-([\\w-]+)(\\.\\w+)?");
    private static final Set<String> OF_FILES = Set.of("dir", "nfs", "cifs", "glusterfs", "btrfs");

    /** A guest's slot that holds the volume. */
    private record Use(Guest guest, String slot) {}

    @Override
    public Optional<Existing> existing(Volume declared) {
        return find(declared)
                .map(row -> Existing.refused(
                        "the volume " + row.path("volid").asText() + " already exists",
                        "choose another name, or import it"));
    }

    @Override
    public Plan planCreate(Create<Volume> create) {
        Volume declared = create.declared();
        Storage storage = declared.storage(proxmox);
        return Plan.of(Step.of("allocating it", () -> {
                    Params params = Params.of("vmid", declared.ownerId())
                            .set("size", declared.size() + "G")
                            .set("format", declared.fileFormat())
                            .set(
                                    "filename",
                                    declared.stem()
                                            + (OF_FILES.contains(type(declared, create.look()))
                                                    ? "." + declared.fileFormat()
                                                    : ""));
                    Optional<String> made = content(declared)
                            .create(params, () -> find(declared).isPresent())
                            .map(JsonNode::asText);
                    create.exists(declared.nodeName() + "/"
                            + made.orElseGet(() ->
                                    find(declared).orElseThrow().path("volid").asText()));
                })
                .needing(List.of(
                        Need.of("datastoreId", look -> storage.lack(look, declared.isDataset() ? "rootdir" : "images")),
                        Need.of("size", look -> storage.lackOfRoom(look, (long) declared.size() << 30)),
                        Need.of(
                                "fileFormat",
                                look -> Optional.of(type(declared, look))
                                        .filter(type -> !type.isEmpty() && !takes(type, declared))
                                        .map(type ->
                                                Lack.of("is " + declared.fileFormat() + ", which a storage of the type "
                                                        + type + " does not take here; use raw"))),
                        Need.of(
                                "ownerId",
                                look -> Optional.of(
                                                Lack.of(
                                                        "is the ID of a guest, which would take the volume with it; choose another"))
                                        .filter(lack -> !new GuestIds(proxmox).isFree(declared.ownerId()))))));
    }

    private String type(Volume volume, Look look) {
        return volume.storage(proxmox)
                .status(look)
                .map(row -> row.path("type").asText())
                .orElse("");
    }

    private static boolean takes(String type, Volume volume) {
        return volume.isDataset()
                ? type.equals("zfspool")
                : (volume.fileFormat().equals("raw") || OF_FILES.contains(type));
    }

    @Override
    public Optional<Volume> read(Ref<Volume> ref) {
        Volume known = ref.known();
        return find(known)
                .map(row -> new Volume(
                        known.nodeName(),
                        known.datastoreId(),
                        known.name(),
                        (int) (Loose.whole(row.path("size")) >> 30),
                        row.path("format").asText(),
                        known.ownerId(),
                        row.path("volid").asText().replaceFirst("[^:]*:", ""),
                        row.path("volid").asText()));
    }

    /** The list leaves out what the caller may not see, so it proves an absence only to one who may see all. */
    private Optional<JsonNode> find(Volume volume) {
        Optional<JsonNode> found = content(volume).with("vmid", volume.ownerId()).find().stream()
                .flatMap(JsonNode::valueStream)
                .filter(row ->
                        row.path("volid").asText().matches(".*[:/]" + Pattern.quote(volume.stem()) + "(\\.\\w+)?"))
                .findFirst();
        String path = "/storage/" + volume.datastoreId();
        if (found.isEmpty()
                && proxmox.at("access/permissions").with("path", path).get().findValue("Datastore.Allocate") == null) {
            throw ProxmoxException.undone(
                    "cannot tell whether " + volume.stem() + " exists; grant Datastore.Allocate on " + path);
        }
        return found;
    }

    @Override
    public Plan planUpdate(Update<Volume> update) {
        Volume live = read(update.ref()).orElseThrow(update::gone);
        int size = update.onto(live).size();
        if (size < live.size()) {
            update.problems()
                    .add(
                            "size",
                            "cannot shrink " + live.volumeId() + " from " + live.size() + " to " + size
                                    + " GiB; give it " + live.size() + " or more");
        }
        if (size <= live.size()) {
            return Plan.of();
        }
        String what = "growing " + live.volumeId();
        Plan plan = live.isDataset() ? growingDataset(update, live, size, what) : growingDisk(update, live, size, what);
        return plan.needing(List.of(Need.of(
                "size", look -> live.storage(proxmox).lackOfRoom(look, (long) (size - live.size()) << 30))));
    }

    /** Through a VM that has it, which sees the new size at once; one that runs comes first. */
    private Plan growingDisk(Update<Volume> update, Volume live, int size, String what) {
        List<Use> uses = uses(live, update.look());
        uses.stream()
                .filter(use -> use.guest.kind() == GuestKind.CONTAINER)
                .findFirst()
                .ifPresent(
                        use -> update.problems()
                                .add(
                                        "size",
                                        "cannot grow while " + use.guest
                                                + " mounts it, since Proxmox grows no file system of another's; use the format subvol for containers"));
        BiConsumer<Guest, String> resize = (guest, slot) ->
                guest.at("resize").run("PUT", Params.of("disk", slot).set("size", size + "G"), what, Holder.LIMIT);
        var holder = new Holder(proxmox);
        return Plan.of(uses.stream()
                .max(Comparator.comparing(use -> use.guest.isRunning()))
                .map(use -> Step.of(what, () -> resize.accept(use.guest, use.slot))
                        .needing(List.of(Privilege.on(proxmox, "/vms/" + use.guest.id(), "VM.Config.Disk"))))
                .orElseGet(() -> Step.of(what, () -> holder.with(live, guest -> resize.accept(guest, Holder.SLOT)))
                        .needing(holder.needs("VM.Config.Disk")))
                .replanning());
    }

    /** The API grows only a container's own dataset, by this command. */
    private Plan growingDataset(Update<Volume> update, Volume live, int size, String what) {
        NodeShell.lack(proxmox)
                .ifPresent(lack -> update.problems().add("size", "of a subvol can grow only by " + lack));
        return Plan.of(Step.of(
                what,
                () -> new NodeShell(proxmox, live.nodeName())
                        .run(
                                "zfs",
                                "set",
                                "refquota=" + size + "G",
                                proxmox.at("storage/{}", live.datastoreId())
                                                .get()
                                                .path("pool")
                                                .asText() + "/" + live.stem())));
    }

    private List<Use> uses(Volume volume, Look look) {
        boolean shared = volume.storage(proxmox)
                .status(look)
                .filter(row -> Loose.flag(row.path("shared")))
                .isPresent();
        return proxmox.guestList().fresh().stream()
                .map(row -> Guests.of(proxmox, row))
                .filter(guest ->
                        guest.id() != Holder.ID && (shared || guest.node().equals(volume.nodeName())))
                .flatMap(guest -> guest.config().stream()
                        .flatMap(config -> Volumes.keysOf(config).entrySet().stream())
                        .filter(key -> Volumes.isKey(key.getKey())
                                && Volumes.id(key.getValue()).equals(volume.volumeId()))
                        .map(key -> new Use(guest, key.getKey())))
                .toList();
    }

    /** Whether a guest still has it is asked only by the step, since the same run may detach it first. */
    @Override
    public Plan planDelete(Delete<Volume> delete) {
        return read(delete.ref())
                .map(live -> {
                    Optional<SafetyBackup> backup =
                            SafetyBackup.of(proxmox, live.nodeName(), delete.declaration(), delete.doing());
                    Step destroying = Step.of("destroying " + live.volumeId(), () -> {
                        uses(live, delete.look()).stream().findFirst().ifPresent(use -> {
                            throw new ProviderException(live.volumeId() + " is still attached to " + use.guest + " as "
                                    + use.slot + "; detach it first");
                        });
                        backup.ifPresent(safety -> backUp(live, safety));
                        content(live)
                                .at(live.volumeId())
                                .run("DELETE", Params.none(), "destroying " + live.volumeId(), Holder.LIMIT);
                    });
                    return Plan.of(destroying.replanning())
                            .causing(List.of(Effect.Kind.DESTROYS.saying(delete.doing() + " the volume destroys "
                                    + live.volumeId() + " (" + live.size() + " GiB)")))
                            .causing(backup.map(safety ->
                                            List.of(Effect.Kind.PROTECTS.saying("it will first be backed up to "
                                                    + safety.storage().id() + ", as the disk of VM " + Holder.ID)))
                                    .orElseGet(() ->
                                            delete.isPreview() ? SafetyBackup.hint(proxmox, delete.look()) : List.of()))
                            .needing(backup.map(SafetyBackup::needs).orElse(List.of()))
                            .needing(backup.map(safety -> List.of(Need.of(
                                            "", look -> obstacleToBackup(live).map(Lack::of))))
                                    .orElse(List.of()));
                })
                .orElse(Plan.of());
    }

    private static Optional<String> obstacleToBackup(Volume volume) {
        return Optional.of(
                        "is a subvol, which no safety backup can hold; copy what you need, and unset safetyBackup for this run")
                .filter(why -> volume.isDataset());
    }

    private void backUp(Volume live, SafetyBackup safety) {
        obstacleToBackup(live).ifPresent(why -> {
            throw new ProviderException(live.volumeId() + " " + why);
        });
        new Holder(proxmox)
                .with(live, guest -> safety.take(new Guests.Found(guest, Json.object(), Optional.empty()), false));
    }

    @Override
    public List<Need> needs(Act act, Volume volume, Look look) {
        Storage storage = volume.storage(proxmox);
        var needs = new ArrayList<>(Demands.node(proxmox, act, volume.nodeName()));
        needs.addAll(List.of(storage.privilege("Datastore.Allocate"), storage.privilege("Datastore.AllocateSpace")));
        if (act == Act.DELETE) {
            proxmox.settings().safetyBackup().ifPresent(id -> {
                needs.addAll(new Holder(proxmox).needs("VM.Backup"));
                needs.add(new Storage(proxmox, volume.nodeName(), id).privilege("Datastore.AllocateSpace"));
            });
        }
        return needs;
    }

    @Override
    public Ref<Volume> locate(Ref<Volume> given) {
        Matcher parts = ID.matcher(given.id());
        if (!parts.matches()) {
            throw new ProviderException(
                    "\"" + given.id() + "\" is not the ID of a volume; write it as pve1/local-lvm:vm-999999999-data");
        }
        return given.with("nodeName", parts.group(1))
                .with("datastoreId", parts.group(2))
                .with("fileFormat", parts.group(3).equals("vm") ? "raw" : "subvol")
                .with("ownerId", Integer.valueOf(parts.group(4)))
                .with("name", parts.group(5));
    }

    @Override
    public List<Address> addresses(Ref<Volume> ref) {
        return List.of(Address.of(
                "volume",
                ref.known().nodeName() + "/" + ref.known().datastoreId() + ":"
                        + ref.known().stem()));
    }

    /** Those with the usual owner. Any other may be a guest's that was left behind. */
    @Override
    public List<Listed> list() {
        return Storage.holding(proxmox, "images", "rootdir").stream()
                .flatMap(storage -> proxmox.at("nodes/{}/storage/{}/content", storage.node(), storage.id())
                        .with("vmid", Holder.ID + 1)
                        .get()
                        .valueStream()
                        .map(row -> ID.matcher(
                                storage.node() + "/" + row.path("volid").asText()))
                        .filter(Matcher::matches)
                        .map(id -> new Listed(id.group(), id.group(5))))
                .toList();
    }

    private Endpoint content(Volume volume) {
        return proxmox.at("nodes/{}/storage/{}/content", volume.nodeName(), volume.datastoreId());
    }
}
