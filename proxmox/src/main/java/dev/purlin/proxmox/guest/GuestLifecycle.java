package dev.purlin.proxmox.guest;

import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Delete;
import dev.purlin.kit.Effect;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Lifecycle;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Plan;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Step;
import dev.purlin.kit.Update;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The lifecycle of every resource that is a VM or a container. */
public final class GuestLifecycle<R extends Record & GuestRecord<R>> implements Lifecycle<R> {
    private static final Set<String> ID_PROPERTIES = Set.of("vmId", "resourceId");

    private final Guests guests;
    private final GuestDriver<R> driver;
    private final boolean listed;

    /** Where several resources can stand for a guest, only the one that covers all its devices is {@code listed}. */
    public GuestLifecycle(Proxmox proxmox, GuestDriver<R> driver, boolean listed) {
        this.guests = new Guests(proxmox, driver.kind());
        this.driver = driver;
        this.listed = listed;
    }

    @Override
    public Optional<Existing> existing(R declared) {
        return declared.wantedId()
                .filter(guests::isListed)
                .map(id -> GuestIds.taken("a guest with the ID " + id + " already exists"));
    }

    /** What a clone inherits is known only once it exists, so the rest is planned then. */
    @Override
    public Plan planCreate(Create<R> create) {
        if (!create.ref().id().isEmpty()) {
            return finishing(create);
        }
        R declared = create.declared();
        Optional<Guests.Found> source = declared.origin()
                .filter(origin -> origin.id() > 0)
                .flatMap(origin ->
                        guests.findConfig(origin.id(), origin.node().isEmpty() ? declared.nodeName() : origin.node()));
        R expected = driver.expected(declared);
        var creation = new Creation<>(guests, driver, expected, id -> create.exists(Integer.toString(id)));
        Step making = Step.of("creating the " + guests.kind().noun, () -> {
            create.reached(expected);
            declared.origin().ifPresentOrElse(origin -> creation.cloneOf(origin, source), creation::fromNothing);
        });
        return Plan.of(making.needing(driver.foresee(declared, source, create.problems())))
                .continuing();
    }

    private Plan finishing(Create<R> create) {
        R declared = create.declared();
        int id = guests.number(create.ref().id());
        Guests.Found found = guests.findNew(id, declared.nodeName())
                .orElseThrow(() -> new ProviderException(guests.on("", id) + " vanished while it was being created"));
        var editor = new GuestEditor(found, declared.handling(), false);
        Changes<R> changes = driver.finishing(create, editor);
        var plan = new GuestPlan<>(editor, changes);
        // A container's new volumes are written before it would migrate, and its first node may lack their storages.
        if (guests.kind() == GuestKind.CONTAINER && plan.migrates()) {
            Step migrating =
                    plan.migrating(declared.origin().map(Origin::storage).orElse(""));
            return Plan.of(Step.of(migrating.summary(), migrating.action())).continuing();
        }
        return plan.ofNewGuest().onSuccess(() -> create.reached(changes.target()));
    }

    @Override
    public Optional<R> read(Ref<R> ref) {
        ref.known().readTimeout().ifPresent(Operation.current()::stopAfter);
        return find(ref).map(found -> {
            R live = ref.known().observe(found, !ref.isRecorded());
            List<String> unmanaged = ref.isRecorded() ? List.of() : driver.unmanaged(live, found);
            if (!unmanaged.isEmpty()) {
                Operation.warn(
                        found.guest() + " has settings that this resource cannot express, and leaves as they are: "
                                + String.join(", ", unmanaged));
            }
            return live;
        });
    }

    private Optional<Guests.Found> find(Ref<R> ref) {
        return guests.find(guests.number(ref.id()), ref.known().nodeName())
                .filter(found -> new GuestIdentity(found, driver.identifiers(found)).isOwn(ref));
    }

    @Override
    public R widen(R recorded, R declared) {
        return driver.widen(
                recorded, declared, () -> recorded.knownId().flatMap(id -> guests.findConfig(id, recorded.nodeName())));
    }

    @Override
    public Plan planUpdate(Update<R> update) {
        R declared = update.declared();
        Guests.Found found = find(update.ref()).orElseThrow(update::gone);
        Guest guest = found.guest();
        if (declared.wantedId().filter(id -> id > 0 && id != guest.id()).isPresent()) {
            throw new ProviderException("this is " + guest
                    + ", and an ID cannot change; declare that one, or replace the " + guests.kind().noun);
        }
        var editor = new GuestEditor(found, declared.handling(), guest.isRunning());
        Changes<R> changes = driver.updating(update, editor);
        Plan plan = new GuestPlan<>(editor, changes)
                .ofChange(() -> update.reached(Records.with(update.recorded(), "started", false)));
        return plan.onSuccess(() -> update.reached(Records.with(changes.target(), "declaredNode", declared.nodeName())))
                .onFailure(plan.onFailure().andThen(GuestLifecycle::replanIfMoved));
    }

    /** A migration can take a guest away between the read and the write. */
    private static void replanIfMoved(ProviderException failure) {
        if (failure instanceof ProxmoxException e
                && e.is(ProxmoxException.Kind.MISSING)
                && e.said().contains("Configuration file")) {
            throw ProxmoxException.stale(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public List<Address> addresses(Ref<R> ref) {
        Optional<Integer> id = ref.id().isEmpty() ? ref.known().wantedId() : Optional.of(guests.number(ref.id()));
        return id.stream().map(number -> Address.of(guests.kind().noun, number)).toList();
    }

    @Override
    public Plan planDelete(Delete<R> delete) {
        String noun = guests.kind().noun;
        List<String> volumes = delete.ref().known().ownVolumes();
        String unlisted = guests.kind() == GuestKind.CONTAINER ? " and any unused volume of its own" : "";
        Effect loss = Effect.Kind.DESTROYS.saying(delete.doing() + " the " + noun + " destroys "
                + (volumes.isEmpty() ? "every volume that it owns" : String.join(", ", volumes) + unlisted));
        return Plan.of(Step.of("destroying " + noun + " " + delete.ref().id(), () -> remove(delete.ref()))
                .causing(List.of(loss)));
    }

    /** The task of an earlier run may take the guest away at any point. */
    private void remove(Ref<R> ref) {
        try {
            find(ref).ifPresent(found -> destroy(ref.known(), found));
        } catch (ProxmoxException e) {
            if (e.is(ProxmoxException.Kind.UNCERTAIN) || find(ref).isPresent()) {
                throw e;
            }
        }
    }

    private void destroy(R known, Guests.Found found) {
        Guest guest = found.guest();
        if (Loose.flag(found.config().path("protection"))) {
            throw new ProviderException(
                    guest + " is protected; set protection to false and deploy before destroying it");
        }
        Handling handling = known.handling();
        guest.outwaitDestroy(handling.limit(Handling.Work.DESTROY));
        if (guest.isRunning()) {
            driver.stopForGood(known, found);
        }
        guest.destroy(
                handling.purgeOnDestroy(),
                handling.deleteUnreferencedDisksOnDestroy(),
                handling.limit(Handling.Work.DESTROY));
    }

    @Override
    public Set<String> replaces(R recorded, R declared) {
        var replacing = new HashSet<>(driver.replaces(recorded, declared));
        // A guest that was moved from outside is brought back, and never destroyed for it.
        String node = declared.nodeName();
        if (!declared.handling().migrate()
                && !node.equals(recorded.nodeName())
                && !recorded.whereabouts().declaredNode().equals(Optional.of(node))) {
            replacing.add("nodeName");
        }
        if (recorded.knownId().isPresent()
                && declared.wantedId().isPresent()
                && !recorded.knownId().equals(declared.wantedId())) {
            replacing.addAll(ID_PROPERTIES);
        }
        return replacing;
    }

    @Override
    public Set<String> replacesIfUnknown() {
        return ID_PROPERTIES;
    }

    @Override
    public Ref<R> locate(Ref<R> given) {
        return guests.locate(given);
    }

    @Override
    public List<Listed> list() {
        return listed ? guests.list() : List.of();
    }
}
