package dev.purlin.proxmox.guest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Maps;
import dev.purlin.kit.Create;
import dev.purlin.kit.Lack;
import dev.purlin.kit.Need;
import dev.purlin.kit.value.Json;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.needs.Names;
import dev.purlin.proxmox.needs.Storage;
import dev.purlin.proxmox.needs.StoredFile;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What making a guest needs, up to its first start. The changes to a clone are planned here on a copy of its source. */
record CreationNeeds<R extends Record & GuestRecord<R>>(Guests guests, GuestDriver<R> driver, Create<R> create) {
    List<Need> of(Optional<Guests.Found> source) {
        R declared = create.declared();
        Guest guest = guests.on(declared.nodeName(), declared.wantedId().orElse(0));
        var blank = new Guests.Found(guest, Json.object(), Optional.empty());
        boolean sameId = create.followsDelete()
                && create.predecessor()
                        .filter(old -> old.known().knownId().equals(declared.wantedId()))
                        .isPresent();
        Privilege.Check check = sameId ? Privilege.Check.GUEST_MADE_ANEW : Privilege.Check.NEW_GUEST;
        var needs = new GuestNeeds(
                guest,
                declared.firstPool(),
                create.problems().isKnown(declared.poolProperty()) ? check : Privilege.Check.NEVER,
                new Blame<>(Optional.empty(), declared, resource -> driver.keys(resource, blank)),
                create.look());
        needs.add(needs.onGuest("VM.Allocate"));
        needs.add(needs.onGuest("VM.Audit"));
        declared.firstPool().ifPresent(pool -> needs.add(Names.pool(guests.proxmox(), declared.poolProperty(), pool)));
        if (declared.origin().isEmpty()) {
            fromNothing(needs);
            return needs.take();
        }
        Origin origin = declared.origin().get();
        origin.backup().ifPresent(fileId -> ofBackup(needs, fileId, source));
        return source.map(found -> ofClone(needs, origin, found)).orElseGet(() -> missingSource(needs, origin));
    }

    private void fromNothing(GuestNeeds needs) {
        Params keys = driver.initial(create.declared());
        Stream<GuestNeeds.Use> uses = create.declared().power() == Power.RUNNING
                ? Stream.of(GuestNeeds.Use.CREATE, GuestNeeds.Use.START)
                : Stream.of(GuestNeeds.Use.CREATE);
        uses.forEach(use -> keys.names()
                .forEach(key -> driver.need(needs, use, key, keys.get(key).orElse(""))));
        starting(needs);
    }

    private void ofBackup(GuestNeeds needs, String fileId, Optional<Guests.Found> saved) {
        var file = new StoredFile(guests.proxmox(), needs.guest().node(), fileId);
        Optional<Guest> named =
                Backup.guestOf(guests.proxmox(), file.node(), fileId).filter(guest -> guest.kind() == guests.kind());
        needs.add(Need.of(
                "restore.fileId",
                look -> named.isEmpty()
                        ? Optional.of(Lack.of(
                                "must be the ID of a " + guests.kind().noun + "'s backup, as getBackups gives it"))
                        : file.lack(look)));
        named.ifPresent(guest -> Stream.of(
                        file.storage().privilege("Datastore.AllocateSpace", "Datastore.Allocate"),
                        GuestNeeds.on(guest, Optional.empty(), Privilege.Check.NEVER, "VM.Backup"))
                .forEach(privilege -> needs.add(privilege.askedBy(() -> "restore.fileId"))));
        if (saved.filter(found -> Loose.flag(found.config().path("template"))).isPresent()
                && create.declared().power() != Power.TEMPLATE) {
            needs.add(Need.of(
                    "restore.fileId",
                    look -> Optional.of(
                            Lack.of("names the backup of a template, which comes back as one; set template"))));
        }
    }

    private void starting(GuestNeeds needs) {
        if (create.declared().power() == Power.RUNNING) {
            needs.add(needs.onGuest("VM.PowerMgmt").askedBy(() -> "started"));
        }
    }

    /** While the source is yet to be made, all that the program says may have to be written, but nothing is sure. */
    private List<Need> missingSource(GuestNeeds needs, Origin origin) {
        String id = Integer.toString(origin.id());
        needs.add(
                "",
                id,
                "clone",
                look -> origin.id() == 0 || look.awaits(GuestIds.named(origin.id()))
                        ? Optional.empty()
                        : Optional.of(Lack.of("names " + guests.kind().noun + " " + id + ", which does not exist")
                                .among(id, guests.templates())));
        starting(needs);
        if (!origin.storage().isEmpty()) {
            needs.allocate("", origin.storage(), 0);
        }
        List<Need> sure = needs.take();
        Params keys = driver.initial(create.declared()).set("description", "");
        keys.names()
                .forEach(key -> driver.need(
                        needs, GuestNeeds.Use.SET, key, keys.get(key).orElse("")));
        return Stream.concat(
                        sure.stream(),
                        needs.take().stream()
                                .filter(Privilege.class::isInstance)
                                .map(need -> ((Privilege) need).listed()))
                .toList();
    }

    private List<Need> ofClone(GuestNeeds needs, Origin origin, Guests.Found source) {
        if (!origin.full() && !Loose.flag(source.config().path("template"))) {
            needs.add(Need.of(
                    "clone.full",
                    look -> Optional.of(Lack.of("must be true, since " + source.guest() + " is no template"))
                            .filter(lack -> !look.awaits(GuestIds.named(origin.id())))));
        }
        if (origin.id() > 0 && create.declared().wantedId().equals(Optional.of(origin.id()))) {
            needs.add(
                    "",
                    Integer.toString(origin.id()),
                    "clone",
                    look -> Optional.of(Lack.of("names the guest's own ID; clone another")));
        }
        Creation.Landing landing = Creation.landing(
                driver, create.declared(), source, () -> shared(source.guest().node()));
        ObjectNode copy = source.config().deepCopy();
        Volumes.keysOf(copy).forEach((key, value) -> {
            if (key.startsWith("unused")) {
                copy.remove(key);
            } else if (Volumes.isKey(key) && Volumes.isOnStorage(Volumes.id(value)) && !Volumes.isDisc(value)) {
                String own = Storage.of(guests.proxmox(), "", Volumes.id(value)).id();
                String first = landing.storage().orElse(own);
                String last = origin.storage().isEmpty() ? own : origin.storage();
                needs.add(needs.storage(first)
                        .privilege("Datastore.AllocateSpace")
                        .askedBy(origin::property));
                if (!origin.storage().isEmpty()
                        || (origin.full() && landing.node().equals(needs.guest().node()))) {
                    needs.allocate("", last, Volumes.size(value));
                }
                copy.put(key, value.replace(own + ":", last + ":"));
            } else {
                driver.need(needs, GuestNeeds.Use.CLONE, key, value);
            }
        });
        // As a template it is not asked how it runs.
        copy.put("template", 1).put("description", CreationMark.addedTo("")).remove(List.of("protection", "parent"));
        var found = new Guests.Found(guests.on(landing.node(), source.guest().id()), copy, Optional.empty());
        var editor = new GuestEditor(found, create.declared().handling(), false);
        List<Need> cloning = needs.take();
        return Stream.concat(
                        cloning.stream(),
                        new GuestPlan<>(driver, editor, driver.finishing(create, editor), needs, true)
                                .ofNewGuest().needs().stream())
                .toList();
    }

    private Map<String, Boolean> shared(String node) {
        return Maps.transformValues(
                Maps.filterValues(
                        Storage.on(guests.proxmox(), create.look(), node), row -> Loose.flag(row.path("enabled"))),
                row -> Loose.flag(row.path("shared")));
    }
}
