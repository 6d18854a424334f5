package dev.purlin.consul.acl;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.kit.Create;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Problems;
import dev.purlin.kit.Ref;
import java.util.List;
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
    String insert(Store store, Create<R> create, ObjectNode body) {
        R declared = create.declared();
        String name = nameOf(declared);
        store.awaitRemoval(name);
        if (store.find(name).isPresent()) {
            Operation.warn("the " + kind.noun() + " " + name + " exists already; import it to see what would change");
        }
        store.create(body, () -> store.find(name).filter(live -> matches(live, declared)));
        consul.in(declared).markWritten(kind.path(), name);
        return name;
    }

    @Override
    public void delete(Ref<R> ref) {
        String name = keyOf(ref);
        if (isPermanent(name)) {
            Operation.warn("Consul cannot delete the default " + kind.noun() + ", so it stays as it is");
        } else if (!consul.in(ref).wasWritten(kind.path(), name)) {
            Store store = store(ref.known());
            if (store.find(name).isPresent()) {
                store.delete(name);
            }
            store.awaitRemoval(name);
        }
    }

    @Override
    boolean isBuiltIn(JsonNode object) {
        return isPermanent(kind.keyOf(object));
    }

    protected boolean isPermanent(String name) {
        return false;
    }
}
