package dev.purlin.proxmox.file;

import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Delete;
import dev.purlin.kit.Existing;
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
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Demands;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
import dev.purlin.proxmox.needs.Storage;
import dev.purlin.proxmox.needs.StoredFile;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The life of a file on a datastore, however it gets there. Only a new ID replaces it. New content, or another node, is
 * an update, so that guests that name the file are not replaced with it.
 */
abstract class StoredFiles<R extends Record> implements Lifecycle<R> {
    /** What every file's record has. A refresh sets {@code outdated}, which the next preview shows as a change. */
    record Common(String nodeName, Optional<Boolean> outdated) {}

    protected final Proxmox proxmox;
    private final Class<R> type;
    private final String sizeProperty;
    private final String overwriteProperty;

    /** The names are those of the size, and of the flag that lets a new resource take an existing file's place. */
    StoredFiles(Proxmox proxmox, Class<R> type, String sizeProperty, String overwriteProperty) {
        this.proxmox = proxmox;
        this.type = type;
        this.sizeProperty = sizeProperty;
        this.overwriteProperty = overwriteProperty;
    }

    /** Where a new file goes. */
    abstract Place place(R declared);

    /** The same, if it can be told without the server. */
    Optional<Place> foreseen(R declared) {
        return Optional.of(place(declared));
    }

    /** What bringing the content there takes. By default the node fetches it. */
    List<Privilege> transferNeeds(R declared, Storage storage) {
        // Before Proxmox VE 8.2 only those who could change the whole cluster could have a node fetch anything.
        return List.of(
                storage.privilege("Datastore.AllocateTemplate"),
                Privilege.on(proxmox, "/nodes/" + storage.node(), "Sys.AccessNetwork", "Sys.Modify")
                        .orOn("/"));
    }

    /** Brings the content there, in place of any other, and returns the record with what that showed. */
    abstract R transfer(Optional<R> recorded, R declared, Place place);

    abstract boolean needsTransfer(R recorded, R declared);

    /** Whether the file, of this size now, no longer is what its source holds. */
    abstract boolean isOutdated(R known, long size);

    @Override
    public Plan planCreate(Create<R> create) {
        if (!create.problems().isKnown("")) {
            return Plan.of();
        }
        R declared = create.declared();
        Place place = place(declared);
        Optional<Existing> existing = existingAt(place, declared);
        existing.ifPresent(create::meets);
        return Plan.of(bringing(place, () -> {
            R done;
            try {
                done = transfer(Optional.empty(), declared, place);
            } catch (ProviderException e) {
                if (existing.isEmpty() && mayHaveLeftAFile(e, place)) {
                    create.exists(place.id());
                }
                throw e;
            }
            create.exists(place.id());
            create.observed(at(done, place, arrived(place)));
        }));
    }

    private Step bringing(Place place, Runnable transfer) {
        return Step.of("storing " + place, transfer)
                .needing(List.of(Datastore.of(proxmox, place).taking(place.content())));
    }

    private boolean mayHaveLeftAFile(ProviderException failure, Place place) {
        if (failure instanceof ProxmoxException refusal) {
            return refusal.is(ProxmoxException.Kind.UNCERTAIN);
        }
        // A cancelled operation can no longer ask, so the question gets one of its own.
        return Operation.afterwards(
                () -> Datastore.of(proxmox, place).size(place).isPresent());
    }

    /** A file that this resource does not own, in the place where its own is to go. */
    private Optional<Existing> existingAt(Place place, R declared) {
        boolean overwrites = Records.toValue(declared).get(overwriteProperty).equals(new Value.Bool(true));
        return Datastore.of(proxmox, place)
                .size(place)
                .map(size -> overwrites
                        ? Existing.takenOver("overwriting the existing file " + place)
                        : Existing.refused(
                                place + " exists already",
                                "set " + overwriteProperty + ", choose another name, or import it by the ID "
                                        + place.node() + "/" + place.id()));
    }

    /** Network storage may show a new file a moment late. */
    private long arrived(Place place) {
        Datastore datastore = Datastore.of(proxmox, place);
        return proxmox.requests()
                .waiting("waiting for " + place + " to be listed")
                .poll(() -> datastore.size(place), Optional::isPresent)
                .orElseThrow(() -> new ProviderException(place + " was written, but Proxmox VE does not list it"));
    }

    @Override
    public Optional<R> read(Ref<R> ref) {
        Place place = placeOf(ref);
        return Datastore.of(proxmox, place).size(place, sizeOf(ref.known())).map(size -> {
            boolean outdated = ref.isRecorded() && isOutdated(ref.known(), size);
            return Records.with(
                    at(ref.known(), place, size), "outdated", Optional.of(true).filter(unused -> outdated));
        });
    }

    @Override
    public Plan planUpdate(Update<R> update) {
        if (!update.problems().isKnown("")) {
            return Plan.of();
        }
        R recorded = update.recorded();
        R declared = update.declared();
        Place before = placeOf(update.ref());
        Place place = Place.of(Records.convert(declared, Common.class).nodeName(), before.id());
        Datastore datastore = Datastore.of(proxmox, place);
        boolean moves = !place.equals(before) && !datastore.isShared();
        if (!moves && !update.resumes() && !needsTransfer(recorded, declared)) {
            // The recorded size stays, so that a refresh still notices an outside change.
            if (datastore.size(place).isEmpty()) {
                throw update.gone();
            }
            return Plan.of().onSuccess(() -> update.observed(declared));
        }
        if (!update.resumes()) {
            refuseToLoseEdits(update, moves ? before : place);
            if (moves) {
                existingAt(place, declared).ifPresent(update::meets);
            }
        }
        return Plan.of(bringing(place, () -> {
            update.reached(recorded);
            R done = transfer(Optional.of(recorded), declared, place);
            long size = arrived(place);
            Datastore left = Datastore.of(proxmox, before);
            if (moves && update.claimed(List.of(left.address(before))).isEmpty()) {
                left.delete(before);
            }
            update.observed(at(done, place, size));
        }));
    }

    private void refuseToLoseEdits(Update<R> update, Place place) {
        Optional<Long> recorded = sizeOf(update.recorded());
        if (recorded.isPresent()
                && Datastore.of(proxmox, place)
                        .size(place, recorded)
                        .filter(size -> !size.equals(recorded.get()))
                        .isPresent()) {
            update.overwrites(List.of(place.id()));
        }
    }

    /** The existing provider records no size for raw text. */
    private Optional<Long> sizeOf(R record) {
        return Records.toValue(record).get(sizeProperty) instanceof Value.Num size && size.value() > 0
                ? Optional.of((long) size.value())
                : Optional.empty();
    }

    @Override
    public List<Need> needs(Act act, R file, Look look) {
        Value properties = Records.toValue(file);
        var storage = new Storage(
                proxmox,
                properties.get("nodeName").text(),
                properties.get("datastoreId").text());
        String content = foreseen(file)
                .map(Place::content)
                .orElse(properties.get("contentType").text());

        Stream<Need> own = switch (act) {
            // Only its administrators see a storage's snippets.
            case READ ->
                Stream.concat(
                                Stream.of(storage.reading()),
                                Stream.of(storage.privilege("Datastore.Allocate"))
                                        .filter(more -> content.equals("snippets")))
                        .map(privilege -> privilege.askedBy(() -> "datastoreId"));
            case DELETE -> Stream.of(storage.privilege("Datastore.Allocate").askedBy(() -> "datastoreId"));
            case UPDATE -> transferNeeds(file, storage).stream().map(Need.class::cast);
            case CREATE ->
                Stream.concat(
                        transferNeeds(file, storage).stream(),
                        Stream.of(Need.of("datastoreId", seen -> storage.lack(seen, content))));
        };
        return Stream.concat(Demands.node(proxmox, act, storage.node()).stream(), own)
                .toList();
    }

    @Override
    public List<Address> provides(R file, boolean isNew) {
        return List.of(foreseen(file)
                .filter(place -> !place.datastore().isEmpty()
                        && !place.content().isEmpty()
                        && !place.name().matches("|\\..*"))
                .map(place -> StoredFile.named(place.id()))
                .orElseGet(() -> StoredFile.anyOn(
                        Records.toValue(file).get("datastoreId").text())));
    }

    @Override
    public List<Address> addresses(Ref<R> ref) {
        return ref.id().isEmpty()
                ? List.of()
                : List.of(Datastore.of(proxmox, placeOf(ref)).address(placeOf(ref)));
    }

    @Override
    public Plan planDelete(Delete<R> delete) {
        Place place = placeOf(delete.ref());
        return Plan.of(
                Step.of("deleting " + place, () -> Datastore.of(proxmox, place).delete(place)));
    }

    @Override
    public Ref<R> locate(Ref<R> given) {
        String[] parts = given.id().split("/", 2);
        return parts.length < 2 || parts[0].contains(":")
                ? given
                : given.withId(parts[1]).with("nodeName", parts[0]);
    }

    /** The files of these types whose names pass the test. */
    final List<Listed> list(Predicate<String> named, String... contents) {
        return Stream.of(contents)
                .flatMap(content -> Datastore.holding(proxmox, content).stream()
                        .flatMap(datastore -> datastore.entries(Optional.of(content)).stream()
                                .filter(entry -> named.test(entry.fileName()))
                                .map(entry -> new Listed(datastore.node() + "/" + entry.id(), entry.fileName()))))
                .toList();
    }

    private Place placeOf(Ref<R> ref) {
        return Place.of(ref.as(Common.class).nodeName(), ref.id());
    }

    private R at(R record, Place place, long size) {
        return Records.bind(
                type,
                Records.toValue(record)
                        .with("datastoreId", new Value.Str(place.datastore()))
                        .with("contentType", new Value.Str(place.content()))
                        .with("fileName", new Value.Str(place.name()))
                        .with(sizeProperty, Records.toValue(size)));
    }
}
