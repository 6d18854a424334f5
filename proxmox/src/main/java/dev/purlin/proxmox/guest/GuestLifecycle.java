package dev.purlin.proxmox.guest;

import dev.purlin.kit.Act;
import dev.purlin.kit.Addition;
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
import dev.purlin.kit.Operation;
import dev.purlin.kit.Plan;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Step;
import dev.purlin.kit.Update;
import dev.purlin.kit.Write;
import dev.purlin.kit.request.RequestFailure;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Demands;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
import dev.purlin.proxmox.needs.Storage;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lifecycle of every resource that is a VM or a container. */
public final class GuestLifecycle<R extends Record & GuestRecord<R>> implements Lifecycle<R> {
    private static final Set<String> ID_PROPERTIES = Set.of("vmId", "resourceId");

    private static final Pattern RESTORED = Pattern.compile("^([^/]+)/\\d+@(.+)");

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
        Optional<Guests.Found> source = declared.origin().flatMap(origin -> source(create, origin));
        R expected = driver.expected(declared);
        var creation = new Creation<>(guests, driver, expected, id -> create.exists(Integer.toString(id)));
        Step making = Step.of("creating the " + guests.kind().noun, () -> {
            create.reached(expected);
            declared.origin()
                    .ifPresentOrElse(
                            origin -> origin.backup()
                                    .ifPresentOrElse(
                                            fileId -> creation.restoreOf(fileId, origin.storage()),
                                            () -> creation.cloneOf(origin, source)),
                            creation::fromNothing);
        });
        driver.reviewNew(declared, source, create.problems());
        return Plan.of(making.needing(new CreationNeeds<>(guests, driver, create).of(source)))
                .continuing();
    }

    private Optional<Guests.Found> source(Create<R> create, Origin origin) {
        String node = create.declared().nodeName();
        if (origin.id() == 0) {
            return origin.backup()
                    .filter(fileId -> !node.isEmpty())
                    .flatMap(fileId -> Restoration.of(guests.proxmox(), node, fileId))
                    .map(Restoration::expected)
                    .filter(saved -> saved.guest().kind() == guests.kind());
        }
        Supplier<Optional<Guests.Found>> read = () -> guests.findConfig(origin.id(), origin.node());
        return create.isPreview() ? create.look().once("source " + guests.on("", origin.id()), read) : read.get();
    }

    private Plan finishing(Create<R> create) {
        R declared = create.declared();
        int id = guests.number(create.ref().id());
        Guests.Found found = guests.findNew(id, declared.nodeName())
                .orElseThrow(() -> new ProviderException(guests.on("", id) + " vanished while it was being created"));
        var editor = new GuestEditor(found, declared.handling(), false);
        Changes<R> changes = driver.finishing(create, editor);
        var plan = new GuestPlan<>(
                driver, editor, changes, needs(editor, Optional.empty(), declared, declared.nodeName(), create), true);
        // A container's new volumes are written before it would migrate, and its first node may lack their storages.
        if (guests.kind() == GuestKind.CONTAINER && plan.migrates()) {
            Step migrating =
                    plan.migrating(declared.origin().map(Origin::storage).orElse(""));
            return Plan.of(Step.of(migrating.summary(), migrating.action())).continuing();
        }
        // The needs were checked before the guest was made.
        return Plan.of(plan.ofNewGuest().steps().stream()
                        .map(step -> Step.of(step.summary(), step.action()))
                        .toList())
                .onSuccess(() -> create.reached(changes.target()));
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
        Detached loose = update.progress().whereabouts().loose();
        Changes<R> changes = driver.updating(update, editor, loose.atHand(editor));
        UnaryOperator<R> noted = state ->
                Records.with(state, "detached", loose.and(changes.detaching()).toRecord());
        Plan plan = new GuestPlan<>(
                        driver,
                        editor,
                        changes,
                        needs(
                                editor,
                                Optional.of(update.recorded()),
                                declared,
                                changes.target().nodeName(),
                                update),
                        false)
                .ofChange(update.isPreview(), () -> update.reached(Records.with(update.progress(), "started", false)));
        Plan safe = new RestartTurn(editor, changes, update).around(backedUp(plan, editor, update));
        return safe.onSuccess(() -> update.reached(
                        noted.apply(Records.with(changes.target(), "declaredNode", declared.nodeName()))))
                .onFailure(failure -> {
                    if (!changes.detaching().isEmpty()) {
                        update.reached(noted.apply(update.recorded()));
                    }
                    safe.onFailure().accept(failure);
                    replanIfMoved(failure);
                });
    }

    /** The backup comes before any write. */
    private Plan backedUp(Plan plan, GuestEditor editor, Update<R> update) {
        if (!plan.causes(Effect.Kind.DESTROYS)) {
            return plan;
        }
        Guest guest = editor.guest();
        return SafetyBackup.of(guests.proxmox(), guest.node(), update.declaration(), "updating")
                .map(backup -> plan.between(List.of(backup.step(editor.found(), editor::isRunning)), List.of()))
                .orElseGet(() ->
                        update.isPreview() ? plan.causing(SafetyBackup.hint(guests.proxmox(), update.look())) : plan);
    }

    /** A migration can take a guest away between the read and the write. */
    private static void replanIfMoved(ProviderException failure) {
        if (failure instanceof ProxmoxException e
                && e.is(ProxmoxException.Kind.MISSING)
                && e.said().contains("Configuration file")) {
            throw ProxmoxException.stale(String.valueOf(e.getMessage()));
        }
    }

    private GuestNeeds needs(GuestEditor editor, Optional<R> recorded, R declared, String node, Write<R> write) {
        var blame = new Blame<>(recorded, declared, resource -> driver.keys(resource, editor.found()));
        return new GuestNeeds(editor.guest().on(node), Optional.empty(), Privilege.Check.BY_PATH, blame, write.look());
    }

    @Override
    public List<Need> needs(Act act, R resource, Look look) {
        Proxmox proxmox = guests.proxmox();
        Guest guest = guests.on(resource.nodeName(), resource.knownId().orElse(0));
        // Whether a pool's roles will count is known only where the plan is made.
        Function<String, Privilege> listed =
                name -> GuestNeeds.on(guest, resource.firstPool(), Privilege.Check.NEVER, name);
        Stream<Privilege> privileges = switch (act) {
            case CREATE ->
                resource.origin().filter(origin -> origin.backup().isEmpty()).stream()
                        .flatMap(origin -> Stream.of("VM.Clone", "VM.Audit")
                                .map(name -> GuestNeeds.on(
                                                guests.on("", origin.id()),
                                                Optional.empty(),
                                                origin.id() == 0 || look.awaits(GuestIds.named(origin.id()))
                                                        ? Privilege.Check.NEVER
                                                        : Privilege.Check.BY_PATH,
                                                name)
                                        .askedBy(() -> "clone")));
            case READ ->
                Stream.concat(
                        Stream.concat(Stream.of("VM.Audit"), driver.readingPrivileges(resource).stream())
                                .map(listed),
                        resource.firstPool().stream()
                                .map(pool -> Privilege.on(proxmox, "/pool/" + pool, "Pool.Audit")
                                        .listed()));
            case UPDATE -> Stream.empty();
            case DELETE ->
                Stream.concat(
                        Stream.of(listed.apply("VM.Allocate")),
                        proxmox.settings().safetyBackup().stream()
                                .flatMap(storage -> Stream.of(
                                        listed.apply("VM.Backup"),
                                        new Storage(proxmox, "", storage)
                                                .privilege("Datastore.AllocateSpace")
                                                .listed())));
        };
        Stream<Need> free = resource.wantedId().filter(id -> act == Act.CREATE && id > 0).stream()
                .map(id -> Need.of("", seen -> hiddenNamesake(seen, id)));
        return Stream.of(Demands.node(proxmox, act, resource.nodeName()).stream(), privileges, free)
                .<Need>flatMap(needs -> needs)
                .toList();
    }

    /** The cluster's list, which tells most callers that an ID is taken, leaves out the guests that they may not see. */
    private Optional<Lack> hiddenNamesake(Look look, int id) {
        if (GuestNeeds.on(guests.on("", id), Optional.empty(), Privilege.Check.NEW_GUEST, "VM.Audit")
                        .isHeld(look)
                || guests.isListed(id)) {
            return Optional.empty();
        }
        return Optional.of(Lack.of("has the ID " + id + ", which a guest that "
                        + guests.proxmox().user() + " may not see has already; choose another"))
                .filter(lack -> !new GuestIds(guests.proxmox()).isFree(id));
    }

    @Override
    public List<Address> provides(R declared, boolean isNew) {
        return declared.wantedId().map(GuestIds::named).stream().toList();
    }

    @Override
    public List<Address> addresses(Ref<R> ref) {
        Optional<Integer> id = ref.id().isEmpty() ? ref.known().wantedId() : Optional.of(guests.number(ref.id()));
        return id.stream().map(number -> Address.of(guests.kind().noun, number)).toList();
    }

    /** A preview that cannot read the guest goes by the state. */
    @Override
    public Plan planDelete(Delete<R> delete) {
        Ref<R> ref = delete.ref();

        Optional<Guests.Found> live;
        try {
            live = findToRemove(ref);
        } catch (ProxmoxException e) {
            if (!delete.isPreview()) {
                throw e;
            }
            List<String> known = ref.known().ownVolumes();
            return Plan.of(Step.of("destroying it", () -> {})
                    .causing(List.of(Removal.loss(
                            delete,
                            guests.kind(),
                            known.isEmpty() ? "every volume that it owns" : String.join(", ", known)))));
        }
        return live.map(found ->
                        new Removal<>(driver, delete, found, () -> find(ref).isPresent()).plan())
                .orElse(Plan.of());
    }

    /** The task of an earlier run may take the guest away at any point, and its grants with it. */
    private Optional<Guests.Found> findToRemove(Ref<R> ref) {
        try {
            return find(ref);
        } catch (ProxmoxException e) {
            if (e.fate() != RequestFailure.Fate.REFUSED) {
                throw e;
            }
            return find(ref);
        }
    }

    @Override
    public Set<String> replaces(R recorded, R declared) {
        var replacing = new HashSet<>(driver.replaces(recorded, declared));
        // A guest that was moved from outside is brought back, and never destroyed for it.
        String node = declared.nodeName();
        if (!driver.migrates(declared)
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
        return guests.locate(given.withId(given.id().replaceFirst("(?s)@.*", "")));
    }

    /** {@code purlin restore} prints such an ID: a node, the guest, and after an {@code @} a safety backup on that node. */
    @Override
    public Optional<Value> recall(String id) {
        return RESTORED.matcher(id)
                .results()
                .findFirst()
                .map(parts -> SafetyNote.inputsOf(guests.proxmox(), parts.group(1), parts.group(2))
                        .orElseThrow(() -> new ProviderException("the notes of " + parts.group(2)
                                + " hold no inputs; import the guest without the part from the @ on")));
    }

    /** A full clone needs its source no more, so it stays while this run makes the source anew under the same ID. */
    @Override
    public Set<String> foresees(R recorded, Value inputs, Look look) {
        Optional<Address> source = recorded.origin()
                .filter(origin ->
                        origin.full() && origin.id() > 0 && inputs.get("clone").hasUnknown())
                .map(origin -> GuestIds.named(origin.id()))
                .filter(look::awaits);
        boolean sameNode = source.flatMap(look::awaited)
                .filter(declared -> declared.get("nodeName").text().equals(recorded.nodeName()))
                .isPresent();
        return source.isEmpty() ? Set.of() : sameNode ? Set.of("clone", "nodeName") : Set.of("clone");
    }

    @Override
    public List<Listed> list() {
        return listed ? guests.list() : List.of();
    }

    /** Unused volumes, but for those that an update has detached and the state remembers. */
    @Override
    public List<Addition> additions(Ref<R> live, List<Addition> members) {
        Set<String> detached = live.known().whereabouts().loose().volumes().values().stream()
                .map(Volumes::id)
                .collect(Collectors.toSet());
        return find(live).stream()
                .flatMap(found -> Volumes.keysOf(found.config()).entrySet().stream())
                .filter(key -> key.getKey().matches("unused\\d+") && !detached.contains(Volumes.id(key.getValue())))
                .map(key -> new Addition(key.getKey(), Value.Special.NULL, Volumes.id(key.getValue()), List.of()))
                .toList();
    }
}
