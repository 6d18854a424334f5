package dev.purlin.consul.mesh;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Demands;
import dev.purlin.consul.client.Tenancy;
import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.PlainLifecycle;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.shape.Records;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The lifecycle of every typed config entry. */
final class TypedEntries<R extends Record & TypedEntry> implements PlainLifecycle<R> {
    private final Consul consul;
    private final String kind;
    private final Class<R> type;

    TypedEntries(Consul consul, String kind, Class<R> type) {
        this.consul = consul;
        this.kind = kind;
        this.type = type;
    }

    @Override
    public Optional<Existing> existing(R declared) {
        return stored(declared).existing();
    }

    @Override
    public String create(Create<R> create) {
        R entry = create.declared();
        stored(entry).create(create, entry.toWire(Codec.encode(entry)));
        return entry.heading().name();
    }

    @Override
    public Optional<R> read(Ref<R> ref) {
        return stored(ref).find(ref).map(live -> Codec.decode(ImpliedTenancy.without(live, ref.known()), type));
    }

    @Override
    public void update(Update<R> update) {
        stored(update.ref()).update(update, found -> {
            JsonNode live = ImpliedTenancy.without(found, update.recorded());
            R merged = update.onto(Codec.decode(live, type));
            return merged.toWire(Codec.encodeOnto(live, merged, update::overwrites));
        });
    }

    @Override
    public List<Need> needs(Act act, R entry, Look look) {
        return EntryNeeds.of(
                        new Demands(consul, act, entry), kind, entry.heading().name(), Codec.encode(entry))
                .all();
    }

    @Override
    public List<Address> provides(R entry, boolean isNew) {
        return List.of(EntryOrder.named(kind, entry.heading().name()));
    }

    @Override
    public List<Address> addresses(Ref<R> ref) {
        return List.of(stored(ref).address());
    }

    @Override
    public void delete(Ref<R> ref) {
        stored(ref).delete(ref);
    }

    @Override
    public Ref<R> locate(Ref<R> given) {
        return Tenancy.locate(given, 1);
    }

    @Override
    public List<Listed> list() {
        return (ConfigEntries.LISTED_KINDS.contains(kind) ? Stream.<JsonNode>empty() : StoredEntry.all(consul, kind))
                // Sources with an ID were made through the older API, and are listed as Intention resources.
                .filter(entry -> entry.path("Sources").findValue("LegacyID") == null)
                .map(entry -> entry.path("Name").asText())
                .map(name -> new Listed(name, name))
                .toList();
    }

    private StoredEntry stored(Ref<R> ref) {
        return stored(Records.with(ref.known(), "name", ref.id()));
    }

    private StoredEntry stored(R entry) {
        return new StoredEntry(
                consul.in(entry.heading()).in(entry), kind, entry.heading().name());
    }

    @Override
    public boolean grantsAccess() {
        return kind.equals("service-intentions");
    }
}
