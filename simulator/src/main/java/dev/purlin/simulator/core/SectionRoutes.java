package dev.purlin.simulator.core;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The five usual calls on a {@link Sections} file. Set it up and {@link #serve} it; where a family's paths differ,
 * register the single steps on routes of your own.
 */
public final class SectionRoutes {
    /** Sees a section with the call that concerns it. It may change the section, or throw to refuse the call. */
    @FunctionalInterface
    public interface Hook {
        void accept(Call call, String id, ObjectNode section);
    }

    private final Sections file;
    private final Schema idField;
    private final String idName;
    private final Map<String, Schema> types = new LinkedHashMap<>();
    private Schema common = Schema.of("");
    private Schema createExtras = Schema.of("");
    private Schema updateExtras = Schema.of("digest:string(..64) delete:pve-configid-list");
    private Function<String, ApiError> duplicate = id -> ApiError.failure("'" + id + "' already defined");
    private String lock = "file";
    private String failed = "";
    private String missing = "";
    private boolean flat;
    private boolean freeDeletes;
    private List<String> secrets = List.of();
    private Consumer<Call> reader = call -> call.need("/", "Sys.Audit");
    private Consumer<Call> writer = call -> call.need("/", "Sys.Modify");
    private Hook onCreate = (call, id, section) -> {};
    private Hook onSent = onCreate;
    private Hook onUpdate = onCreate;
    private Hook onDelete = onCreate;
    private Hook onRead = onCreate;

    /** The ID is one field in the notation of {@link Schema}, such as {@code storage!:pve-storage-id}. */
    public SectionRoutes(Sections file, String id) {
        this.file = file;
        idField = Schema.of(id);
        idName = idField.fields().keySet().iterator().next();
    }

    /** The keys of every section. */
    public SectionRoutes keys(Schema keys) {
        common = keys;
        return this;
    }

    /** A value of {@code type}, and its further keys. As in Proxmox, a key has one definition for all types. */
    public SectionRoutes type(String name, Schema keys) {
        types.put(name, keys);
        return this;
    }

    /** The keys that a hook moves to files of their own, and that may therefore hold line feeds. */
    public SectionRoutes secrets(String... keys) {
        secrets = List.of(keys);
        return this;
    }

    /** Parameters of a create that hooks see, and that are not stored. */
    public SectionRoutes createTakes(String fields) {
        createExtras = Schema.of(fields);
        return this;
    }

    /** The same for an update; they take the place of {@code digest} and {@code delete}. */
    public SectionRoutes updateTakes(String fields) {
        updateExtras = Schema.of(fields);
        return this;
    }

    /** The text of the 500 for an ID that is taken, with {@code %s} for the ID. */
    public SectionRoutes duplicate(String text) {
        return duplicate(id -> ApiError.failure(text.replace("%s", id)));
    }

    public SectionRoutes duplicate(Function<String, ApiError> error) {
        duplicate = error;
        return this;
    }

    /** The cluster lock, and what precedes a failed write's text, with {@code %s} for create, update or delete. */
    public SectionRoutes locked(String lockName, String failurePrefix) {
        lock = lockName;
        failed = failurePrefix;
        return this;
    }

    /** Makes every refusal under the lock a 500, although it has no prefix. */
    public SectionRoutes flattened() {
        flat = true;
        return this;
    }

    /** The text of the 500 for an update of a missing section, where it is not that of a read. */
    public SectionRoutes missingAtUpdate(String text) {
        missing = text;
        return this;
    }

    /** Lets {@code delete} name any key. A required one is then missed only when the file is written. */
    public SectionRoutes deletesFreely() {
        freeDeletes = true;
        return this;
    }

    /** Who may read and write; otherwise it takes Sys.Audit and Sys.Modify on {@code /}. */
    public SectionRoutes allows(Consumer<Call> read, Consumer<Call> write) {
        reader = read;
        writer = write;
        return this;
    }

    /** Sees what was sent, with its type: before the lock at a create, and under it at an update. */
    public SectionRoutes onSent(Hook hook) {
        onSent = hook;
        return this;
    }

    /** Sees the new section before it is stored. */
    public SectionRoutes onCreate(Hook hook) {
        onCreate = hook;
        return this;
    }

    /** Sees the merged section while the file still holds the old one. */
    public SectionRoutes onUpdate(Hook hook) {
        onUpdate = hook;
        return this;
    }

    public SectionRoutes onDelete(Hook hook) {
        onDelete = hook;
        return this;
    }

    /** Sees the copy that a read returns, with its ID and the digest. */
    public SectionRoutes onRead(Hook hook) {
        onRead = hook;
        return this;
    }

    public void serve(Routes routes, String path) {
        String one = path + "/{" + idName + "}";
        Route list = routes.get(path).allows(reader);
        (types.isEmpty() ? list : list.takes(typeField(""))).returns(this::list);
        routes.post(path).allows(writer).takes(createSchema()).does(this::create);
        routes.get(one).allows(reader).takes(idField).returns(this::read);
        routes.put(one).allows(writer).takes(updateSchema()).does(this::update);
        routes.delete(one).allows(writer).takes(idField).does(this::delete);
    }

    public Schema createSchema() {
        Schema schema = allKeys().and(common).and(idField).and(createExtras);
        return types.isEmpty() ? schema : schema.and(typeField("!"));
    }

    /** Leaves out the keys that no type lets one change. */
    public Schema updateSchema() {
        return Stream.concat(Stream.of(common), types.values().stream())
                .map(keys -> keys.without((name, field) -> field.fixed()).optional())
                .reduce(idField, Schema::and)
                .and(updateExtras);
    }

    public List<ObjectNode> list(Call call) {
        return file.all().keySet().stream()
                .filter(id ->
                        !call.has("type") || file.get(id).path("type").asText().equals(call.text("type")))
                .map(id -> view(call, id))
                .toList();
    }

    public ObjectNode read(Call call) {
        return view(call, call.text(idName));
    }

    public void create(Call call) {
        prepare(call).run();
    }

    /** Checks a create as far as that needs no lock, and returns the rest of it. */
    public Runnable prepare(Call call) {
        String id = call.text(idName);
        Schema keys = keysOf(call.text("type"));
        ObjectNode section = sent(call, keys, createExtras);
        keys.fields()
                .forEach((name, field) -> ApiError.failIf(
                        field.required() && !section.has(name), "missing value for required option '" + name + "'"));
        call.find("type").ifPresent(type -> section.put("type", type));
        onSent.accept(call, id, section);
        return () -> write(call, "create", () -> {
            if (file.has(id)) {
                throw duplicate.apply(id);
            }
            onCreate.accept(call, id, section);
            file.put(id, section);
        });
    }

    public void update(Call call) {
        String id = call.text(idName);
        write(call, "update", () -> {
            call.checkDigest(file.digest());
            ApiError.failIf(!missing.isEmpty() && !file.has(id), missing.replace("%s", id));
            ObjectNode section = file.get(id).deepCopy();
            Schema keys = keysOf(section.path("type").asText());
            ObjectNode changes = sent(call, keys, updateExtras);
            keys.fields()
                    .forEach((name, field) -> ApiError.failIf(
                            field.fixed() && changes.has(name),
                            "can't change value of fixed parameter '" + name + "'"));
            onSent.accept(call, id, changes.setAll(section.deepCopy().retain("type")));
            if (!freeDeletes) {
                call.list("delete").forEach(name -> checkDeletable(name, keys, changes));
            }
            section.remove(call.list("delete")).setAll(changes);
            keys.fields()
                    .forEach((name, field) -> ApiError.failIf(
                            field.required() && !section.has(name),
                            "section '" + id + "' - missing value for required option '" + name + "'"));
            onUpdate.accept(call, id, section);
            file.put(id, section);
        });
    }

    public void delete(Call call) {
        String id = call.text(idName);
        write(call, "delete", () -> {
            call.checkDigest(file.digest());
            onDelete.accept(call, id, file.get(id));
            file.all().remove(id);
        });
    }

    private static void checkDeletable(String name, Schema keys, ObjectNode changes) {
        Field field = ApiError.found(keys.fields().get(name), "no such option '" + name + "'");
        ApiError.failIf(field.required(), "unable to delete required option '" + name + "'");
        ApiError.failIf(field.fixed(), "unable to delete fixed option '" + name + "'");
        ApiError.failIf(changes.has(name), "cannot set and delete property '" + name + "' at the same time!");
    }

    private ObjectNode view(Call call, String id) {
        ObjectNode view = file.get(id).deepCopy().put(idName, id).put("digest", file.digest());
        onRead.accept(call, id, view);
        return view;
    }

    private ObjectNode sent(Call call, Schema keys, Schema extras) {
        ObjectNode sent = call.options(idName).remove(extras.fields().keySet());
        if (!types.isEmpty()) {
            sent.remove("type");
        }
        Json.keys(sent).forEach(name -> ApiError.failIf(!keys.has(name), "unexpected property '" + name + "'"));
        Sections.refuseLineFeeds(sent.deepCopy().remove(secrets));
        return sent;
    }

    private void write(Call call, String verb, Runnable body) {
        Runnable locked = () -> call.cluster().part(Locks.class).cluster(lock, body);
        ApiError.prefixed(failed.replace("%s", verb), flat ? () -> ApiError.flattened(locked) : locked);
    }

    private Schema keysOf(String type) {
        return common.and(types.getOrDefault(type, common));
    }

    private Schema allKeys() {
        return types.values().stream().reduce(common, Schema::and).optional();
    }

    private String typeField(String marks) {
        return "type" + marks + ":" + String.join("|", types.keySet()) + "|";
    }
}
