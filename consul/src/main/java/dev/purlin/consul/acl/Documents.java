package dev.purlin.consul.acl;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Demands;
import dev.purlin.consul.client.Tenancy;
import dev.purlin.kit.Act;
import dev.purlin.kit.Addition;
import dev.purlin.kit.Address;
import dev.purlin.kit.Change;
import dev.purlin.kit.Create;
import dev.purlin.kit.Effect;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.PlainLifecycle;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.properties.Meaning;
import dev.purlin.kit.request.SharedRead;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The lifecycle of objects that Consul stores whole. As it stands it suits those with a unique name and an ID. */
class Documents<R extends Record> implements PlainLifecycle<R> {
    private static final String BUILT_IN = "00000000-0000-0000-0000-";

    final Consul consul;
    final Kind kind;
    private final Class<R> type;
    private final List<Links> links;

    Documents(Consul consul, Kind kind, Class<R> type, List<Links> links) {
        this.consul = consul;
        this.kind = kind;
        this.type = type;
        this.links = links;
    }

    @Override
    public Optional<Existing> existing(R declared) {
        String name = nameOf(declared);
        if (name.isEmpty()) {
            return Optional.empty();
        }
        Store store = store(declared);
        Predicate<JsonNode> named = object -> object.path("Name").asText().equalsIgnoreCase(name);
        return consul
                .once(kind.listing() + " in " + consul.in(declared).scope(), () -> new SharedRead<>(store::list))
                .hint()
                .stream()
                .filter(named)
                .map(kind::keyOf)
                .filter(key -> store.find(key).filter(named).isPresent())
                .findFirst()
                .map(key -> Existing.refused(
                        "the " + kind.noun() + " " + name + " already exists",
                        "choose another name, or import it by the ID " + key));
    }

    @Override
    public String create(Create<R> create) {
        R declared = create.declared();
        Store store = store(declared);
        String key = insert(store, create, encode(Json.object(), declared));
        create.exists(idOf(key));
        store.awaitReplica(key);
        return idOf(key);
    }

    @Override
    public Optional<R> read(Ref<R> ref) {
        return store(ref.known())
                .recall(keyOf(ref), ref.id())
                .filter(live -> isOwn(ref, live))
                .map(live -> decode(live, List.of(ref.known())));
    }

    @Override
    public void update(Update<R> update) {
        Store store = store(update.declared());
        String key = keyOf(update.ref());
        List<R> spellings = Stream.concat(Stream.of(update.recorded(), update.declared()), update.earlier().stream())
                .toList();
        Function<JsonNode, Optional<ObjectNode>> change = live -> {
            if (!isOwn(update.ref(), live)) {
                throw update.gone();
            }
            R merged = update.onto(decode(live, spellings));
            return matches(live, merged) ? Optional.empty() : Optional.of(encode(live, merged));
        };
        if (!(links.isEmpty() ? store.edit(key, change) : store.editLinks(key, change))) {
            throw update.gone();
        }

        store.awaitReplica(key);
    }

    @Override
    public List<Need> needs(Act act, R resource, Look look) {
        var demands = new Demands(consul, act, resource);
        // Who may see a namespace or a partition depends on what else they may do in it.
        return (kind.needs().isEmpty() ? demands.on("acl") : demands.atMost("operator", "", false, true))
                .writing(() -> references(resource))
                .all();
    }

    List<Need> references(R resource) {
        return links.stream()
                .flatMap(list -> list.declaredIn(resource).stream()
                        .map(name -> new Store(consul.in(resource), list.target()).existence(list.property(), name)))
                .toList();
    }

    @Override
    public List<Effect> reviewAccess(Change<R> change) {
        return AccessReview.of(consul, change);
    }

    @Override
    public List<Address> provides(R resource, boolean isNew) {
        return Stream.concat(
                        Stream.of(
                                kind.named(nameOf(resource)),
                                kind.named(Records.toValue(resource)
                                        .get("accessorId")
                                        .text())),
                        isNew ? Stream.empty() : Stream.of(Demands.RIGHTS))
                .toList();
    }

    @Override
    public List<Address> addresses(Ref<R> ref) {
        return List.of(Address.of(kind.path(), ref.id()));
    }

    @Override
    public void delete(Ref<R> ref) {
        store(ref.known()).delete(keyOf(ref));
    }

    @Override
    public Ref<R> locate(Ref<R> given) {
        return Tenancy.locate(given, 1);
    }

    @Override
    public List<Listed> list() {
        return new Store(consul, kind)
                .list().stream()
                        .filter(object -> !isBuiltIn(object))
                        .map(object -> new Listed(kind.keyOf(object), label(object)))
                        .toList();
    }

    /** The provider's own token and what it links to were there before any stack. */
    @Override
    public List<Listed> strays(Supplier<List<Listed>> uncovered, Predicate<Address> covered) {
        List<Listed> found = uncovered.get();
        if (found.isEmpty() || !kind.needs().isEmpty() || consul.scope().token().isEmpty()) {
            return found;
        }
        JsonNode self = consul.at("acl/token/self").unscoped().get();
        List<String> own = self.findValuesAsText(kind.key().equals("Name") ? "AuthMethod" : kind.key());
        return found.stream().filter(object -> !own.contains(object.importId())).toList();
    }

    @Override
    public List<Addition> additions(Ref<R> live, List<Addition> members) {
        return members.stream()
                .map(added -> links.stream()
                        .filter(list -> list.property().equals(added.property()))
                        .findFirst()
                        .flatMap(list -> store(live.known())
                                .recall(keyOf(live), added)
                                .map(parent -> list.identify(kind, parent, added)))
                        .orElse(added))
                .toList();
    }

    @Override
    public boolean grantsAccess() {
        return true;
    }

    /** Sends the new object and returns its key. */
    String insert(Store store, Create<R> create, ObjectNode body) {
        R declared = create.declared();
        JsonNode stored =
                store.create(body, () -> store.named(nameOf(declared)).filter(live -> matches(live, declared)));
        create.observed(decode(stored, List.of(declared)));
        return kind.keyOf(stored);
    }

    Store store(R known) {
        return new Store(consul.in(known), kind);
    }

    /** Consul never uses an ID of its own choice twice. */
    boolean isOwn(Ref<R> ref, JsonNode live) {
        return true;
    }

    String idOf(String key) {
        return key;
    }

    String keyOf(Ref<R> ref) {
        return ref.id();
    }

    boolean isBuiltIn(JsonNode object) {
        return kind.keyOf(object).startsWith(BUILT_IN);
    }

    /** The live object with the record's properties; fields unknown to us stay. */
    ObjectNode encode(JsonNode live, R record) {
        // Consul derives a template's ID from its name, which may be changing.
        JsonNode own = live.deepCopy();
        own.path("TemplatedPolicies").forEach(policy -> ((ObjectNode) policy).remove("TemplateID"));
        ObjectNode object = Codec.encodeOnto(own, record);
        for (Links list : links) {
            object = list.write(consul.in(record), object, list.declaredIn(record));
        }
        return object;
    }

    /** The live object, with links spelled as the given records spell them. */
    R decode(JsonNode live, List<R> spellings) {
        R record = Codec.decode(live, type);
        for (Links list : links) {
            List<String> known = spellings.stream()
                    .flatMap(one -> list.declaredIn(one).stream())
                    .toList();
            record = Records.with(record, list.property(), list.read(live, known));
        }
        return record;
    }

    /** Whether the live object is what a create of this record would have made. */
    final boolean matches(JsonNode live, R declared) {
        Value found = Records.toValue(decode(live, List.of(declared)));
        Value wanted = Records.toValue(declared);
        return Shape.of(type).fields().stream()
                .filter(field -> !field.isKept())
                .filter(field -> !field.has(Computed.class) || !Meaning.isUnset(field, wanted.get(field.name())))
                .allMatch(field -> Meaning.same(field, found.get(field.name()), wanted.get(field.name())));
    }

    final String nameOf(R record) {
        return Records.toValue(record).get("name").text();
    }

    private String label(JsonNode object) {
        return Stream.of("Name", "Description")
                .map(field -> object.path(field).asText())
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse(kind.keyOf(object));
    }
}
