package dev.purlin.consul.acl;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Problems;
import dev.purlin.kit.Ref;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The lifecycle of objects that go by their name alone, so that a create can land on one that exists. */
public class NamedDocuments<R extends Record> extends Documents<R> {
    public NamedDocuments(Consul consul, Kind kind, Class<R> type, List<Links> links) {
        super(consul, kind, type, links);
    }

    @Override
    public void review(Optional<R> recorded, R declared, Problems problems) {
        store(declared).requireSupport();
    }

    @Override
    public Optional<Existing> existing(R declared) {
        String name = nameOf(declared);
        return store(declared)
                .find(name)
                .map(live -> Existing.takenOver(
                        "the " + kind.noun() + " " + name + " exists already; import it to see what would change"));
    }

    @Override
    String insert(Store store, Create<R> create, ObjectNode body) {
        R declared = create.declared();
        String name = nameOf(declared);
        store.awaitRemoval(name);

        store.create(body, () -> store.find(name).filter(live -> matches(live, declared)));

        return name;
    }

    @Override
    public List<Address> addresses(Ref<R> ref) {
        return List.of(consul.in(ref)
                .addressOf(
                        kind.path(), (ref.id().isEmpty() ? nameOf(ref.known()) : keyOf(ref)).toLowerCase(Locale.ROOT)));
    }

    @Override
    public void delete(Ref<R> ref) {
        String name = keyOf(ref);
        if (isPermanent(name)) {
            Operation.warn("Consul cannot delete the default " + kind.noun() + ", so it stays as it is");
        } else {
            Store store = store(ref.known());
            if (store.find(name).filter(live -> isOwn(ref, live)).isPresent()) {
                store.delete(name);
            }
            store.awaitRemoval(name);
        }
    }

    @Override
    boolean isOwn(Ref<R> ref, JsonNode live) {
        return ref.fingerprint()
                .recognises(
                        "the " + kind.noun() + " " + keyOf(ref),
                        live.path("CreateIndex").asText());
    }

    @Override
    boolean isBuiltIn(JsonNode object) {
        return isPermanent(kind.keyOf(object));
    }

    protected boolean isPermanent(String name) {
        return false;
    }
}
