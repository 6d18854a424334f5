package dev.purlin.proxmox.file;

import dev.purlin.kit.Create;
import dev.purlin.kit.Lifecycle;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.http.Retry;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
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

    /** Brings the content there, in place of any other, and returns the record with what that showed. */
    abstract R transfer(Optional<R> recorded, R declared, Place place);

    abstract boolean needsTransfer(R recorded, R declared);

    /** Whether the file, of this size now, no longer is what its source holds. */
    abstract boolean isOutdated(R known, long size);

    @Override
    public String create(Create<R> create) {
        R declared = create.declared();
        Place place = place(declared);
        Datastore datastore = Datastore.of(proxmox, place);
        boolean taken = claim(declared, place);
        R done;
        try {
            done = transfer(Optional.empty(), declared, place);
        } catch (ProviderException e) {
            if (!taken && mayHaveLeftAFile(e, place)) {
                create.exists(place.id());
            }
            throw e;
        }
        create.exists(place.id());
        create.finished(at(done, place, arrived(datastore, place)));
        return place.id();
    }

    private boolean mayHaveLeftAFile(ProviderException failure, Place place) {
        if (failure instanceof ProxmoxException refusal) {
            return refusal.is(ProxmoxException.Kind.UNCERTAIN);
        }
        // A cancelled operation can no longer ask, so the question gets one of its own.
        return new Operation((level, message) -> {})
                .run(() -> Datastore.of(proxmox, place).size(place).isPresent());
    }

    /** Whether a file that this resource does not own is there, and about to be overwritten. */
    private boolean claim(R declared, Place place) {
        Datastore datastore = Datastore.of(proxmox, place);
        datastore.require(place.content());
        if (datastore.size(place).isEmpty()) {
            return false;
        }
        if (!Records.toValue(declared).get(overwriteProperty).equals(new Value.Bool(true))) {
            throw new ProviderException(place + " exists already; set " + overwriteProperty
                    + ", choose another name, or import it by the ID " + place.node() + "/" + place.id());
        }
        Operation.warn("overwriting the existing file " + place);
        return true;
    }

    /** Network storage may show a new file a moment late. */
    private long arrived(Datastore datastore, Place place) {
        var retry = new Retry();
        Optional<Long> size = datastore.size(place);
        while (size.isEmpty() && retry.pause(proxmox.retryBudget(), "waiting for " + place + " to be listed")) {
            size = datastore.size(place);
        }
        return size.orElseThrow(() -> new ProviderException(place + " was written, but Proxmox VE does not list it"));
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
    public void update(Update<R> update) {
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
            update.finished(declared);
            return;
        }
        if (!update.resumes()) {
            refuseToLoseEdits(update, moves ? before : place);
            if (moves) {
                claim(declared, place);
            }
        }
        update.reached(recorded);
        R done = transfer(Optional.of(recorded), declared, place);
        long size = arrived(datastore, place);
        if (moves) {
            Datastore.of(proxmox, before).delete(before);
        }
        update.finished(at(done, place, size));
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
    public void delete(Ref<R> ref) {
        Place place = placeOf(ref);
        Datastore.of(proxmox, place).delete(place);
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
