package dev.purlin.proxmox.snapshot;

import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Lack;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.PlainLifecycle;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.request.RequestFailure;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.guest.Description;
import dev.purlin.proxmox.guest.Guest;
import dev.purlin.proxmox.guest.GuestIds;
import dev.purlin.proxmox.guest.GuestKind;
import dev.purlin.proxmox.guest.Guests;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

record Snapshots(Proxmox proxmox) implements PlainLifecycle<Snapshot> {
    private static final Pattern ID = Pattern.compile("(\\d{3,9})/([^/]+)");
    private static final Duration LIMIT = Duration.ofHours(1);

    @Override
    public Optional<Existing> existing(Snapshot declared) {
        return guest(declared.vmId())
                .flatMap(guest -> find(guest, declared.name()))
                .map(taken -> Existing.refused(
                        "guest " + declared.vmId() + " already has a snapshot " + taken.name(),
                        "choose another name, or import the snapshot"));
    }

    /** A task whose reply is lost is left to end before the snapshot is looked for. */
    @Override
    public String create(Create<Snapshot> create) {
        String id = create.declared().vmId() + "/" + create.declared().name();
        try {
            take(create.declared());
        } catch (ProviderException e) {
            // The task may yet take it.
            if (RequestFailure.isUncertain(e)) {
                create.exists(id);
            }
            throw e;
        }
        return id;
    }

    private void take(Snapshot declared) {
        Guest guest = guest(declared.vmId())
                .orElseThrow(() ->
                        new ProviderException("vmId names the guest " + declared.vmId() + ", which does not exist"));
        Params params = Params.of("snapname", declared.name())
                .set("description", declared.description().map(Description::stored))
                .set("vmstate", Optional.of(true).filter(ram -> declared.includeRam() && guest.kind() == GuestKind.VM));
        guest.run(
                "POST",
                guest.at("snapshot"),
                "snapshot",
                params,
                "taking the snapshot " + declared.name() + " of " + guest,
                LIMIT,
                () -> find(guest, declared.name()).isPresent());
    }

    /** A VM that was stopped had no memory to save, so the declared wish stands. */
    @Override
    public Optional<Snapshot> read(Ref<Snapshot> ref) {
        Snapshot known = ref.known();
        return guest(known.vmId())
                .flatMap(guest -> own(guest, ref))
                .map(taken -> new Snapshot(
                        known.vmId(),
                        taken.name(),
                        taken.description(),
                        taken.includeRam() || known.includeRam(),
                        taken.time()));
    }

    @Override
    public void update(Update<Snapshot> update) {
        if (update.resumes() && read(update.ref()).isEmpty()) {
            take(update.declared());
            return;
        }
        Snapshot merged = update.merged();
        guest(merged.vmId())
                .orElseThrow(update::gone)
                .at("snapshot", merged.name(), "config")
                .put(Params.of(
                        "description", Description.stored(merged.description().orElse(""))));
    }

    @Override
    public void delete(Ref<Snapshot> ref) {
        String name = ref.known().name();
        guest(ref.known().vmId())
                .filter(guest -> own(guest, ref).isPresent())
                .ifPresent(guest -> guest.run(
                        "DELETE",
                        guest.at("snapshot", name),
                        "delsnapshot",
                        Params.none(),
                        "deleting the snapshot " + name + " of " + guest,
                        LIMIT,
                        () -> find(guest, name).isEmpty()));
    }

    @Override
    public List<Need> needs(Act act, Snapshot snapshot, Look look) {
        String path = "/vms/" + (snapshot.vmId() == 0 ? "" : snapshot.vmId());
        boolean settled = snapshot.vmId() > 0 && !look.awaits(GuestIds.named(snapshot.vmId()));
        Privilege privilege = Privilege.on(proxmox, path, act == Act.READ ? "VM.Audit" : "VM.Snapshot");
        return act == Act.CREATE && settled
                ? List.of(privilege, Need.of("vmId", seen -> obstacle(snapshot).map(Lack::of)))
                : List.of(settled ? privilege : privilege.listed());
    }

    private Optional<String> obstacle(Snapshot snapshot) {
        Optional<Guests.Found> found = Guests.any(proxmox, snapshot.vmId());
        if (found.isEmpty()) {
            return Optional.of("names the guest " + snapshot.vmId() + ", which does not exist");
        }
        Guest guest = found.get().guest();
        if (Loose.flag(found.get().config().path("template"))) {
            return Optional.of("names a template, of which Proxmox takes no snapshots");
        }
        if (snapshot.includeRam() && guest.kind() == GuestKind.CONTAINER) {
            return Optional.of("names a container, whose memory no snapshot holds; remove includeRam");
        }
        return Optional.of(
                        "names " + guest
                                + ", which has a volume that takes no snapshots; use qcow2, LVM-thin, ZFS or Ceph, and no bind mounts")
                .filter(why -> !Loose.flag(
                        guest.at("feature").with("feature", "snapshot").get().path("hasFeature")));
    }

    @Override
    public Ref<Snapshot> locate(Ref<Snapshot> given) {
        Matcher parts = ID.matcher(given.id());
        if (!parts.matches()) {
            throw new ProviderException(
                    "\"" + given.id() + "\" is not the ID of a snapshot; write it as 100/before-upgrade");
        }
        return given.with("vmId", Integer.valueOf(parts.group(1))).with("name", parts.group(2));
    }

    @Override
    public List<Address> addresses(Ref<Snapshot> ref) {
        return List.of(
                Address.of("snapshot", ref.known().vmId() + "/" + ref.known().name()));
    }

    @Override
    public List<Listed> list() {
        List<String> online = proxmox.onlineNodes();
        return proxmox.guestList().fresh().stream()
                .filter(row -> !Loose.flag(row.path("template")))
                .map(row -> Guests.of(proxmox, row))
                .filter(guest -> online.contains(guest.node()))
                .flatMap(guest -> Endpoint.unlessMissing(() -> Taken.of(guest)).orElse(List.of()).stream()
                        .map(taken -> new Listed(guest.id() + "/" + taken.name(), taken.name() + "-" + guest.id())))
                .toList();
    }

    private Optional<Guest> guest(int id) {
        return Guests.any(proxmox, id).map(Guests.Found::guest);
    }

    private static Optional<Taken> own(Guest guest, Ref<Snapshot> ref) {
        return find(guest, ref.known().name())
                .filter(taken ->
                        ref.fingerprint().recognises("the snapshot " + taken.name() + " of " + guest, taken.time()));
    }

    private static Optional<Taken> find(Guest guest, String name) {
        return Taken.of(guest).stream()
                .filter(taken -> taken.name().equals(name))
                .findFirst();
    }
}
