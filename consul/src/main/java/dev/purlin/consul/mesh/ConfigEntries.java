package dev.purlin.consul.mesh;

import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Demands;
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
import java.util.List;
import java.util.Optional;

final class ConfigEntries implements PlainLifecycle<ConfigEntry> {
    /** Consul lists entries by kind alone. These are the kinds that users write and that the published SDKs have no typed resource for. */
    static final List<String> LISTED_KINDS = List.of(
            "proxy-defaults",
            "mesh",
            "exported-services",
            "sameness-group",
            "jwt-provider",
            "control-plane-request-limit",
            "rate-limit",
            "ingress-gateway",
            "terminating-gateway",
            "api-gateway",
            "http-route",
            "tcp-route",
            "inline-certificate",
            "file-system-certificate");

    private final Consul consul;

    ConfigEntries(Consul consul) {
        this.consul = consul;
    }

    @Override
    public Optional<Existing> existing(ConfigEntry declared) {
        return declared.in(consul).existing();
    }

    @Override
    public String create(Create<ConfigEntry> create) {
        ConfigEntry entry = create.declared();
        entry.in(consul).create(create, entry.body());
        return entry.id();
    }

    @Override
    public Optional<ConfigEntry> read(Ref<ConfigEntry> ref) {
        return ref.known().in(consul).find(ref).map(ref.known()::withBodyOf);
    }

    @Override
    public void update(Update<ConfigEntry> update) {
        ConfigEntry recorded = update.recorded();
        recorded.in(consul)
                .update(update, live -> update.onto(recorded.withBodyOf(live)).body());
    }

    @Override
    public List<Need> needs(Act act, ConfigEntry entry, Look look) {
        return EntryNeeds.of(new Demands(consul, act, entry), entry.kind(), entry.name(), entry.body())
                .writing(() -> EntryNeeds.release(consul, entry.kind()))
                .all();
    }

    @Override
    public List<Address> provides(ConfigEntry entry, boolean isNew) {
        return List.of(EntryOrder.named(entry.kind(), entry.name()));
    }

    @Override
    public List<Address> addresses(Ref<ConfigEntry> ref) {
        return List.of(ref.known().in(consul).address());
    }

    @Override
    public void delete(Ref<ConfigEntry> ref) {
        ref.known().in(consul).delete(ref);
    }

    @Override
    public Ref<ConfigEntry> locate(Ref<ConfigEntry> given) {
        // A program's get may give the resource's own ID, along with the kind and the name.
        Ref<ConfigEntry> ref = given.id().equals(given.known().id()) ? given : ConfigEntry.locate(given);
        return ref.withId(ref.known().id());
    }

    @Override
    public List<Listed> list() {
        return LISTED_KINDS.stream()
                .flatMap(kind -> StoredEntry.all(consul, kind)
                        .map(entry -> entry.path("Name").asText(kind))
                        .map(name -> new Listed(kind + "/" + name, kind + "-" + name)))
                .toList();
    }
}
