package dev.purlin.consul.mesh;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.ConsulException;
import dev.purlin.consul.client.Demands;
import dev.purlin.consul.client.Endpoint;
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

/** Consul sends writes of intentions to the primary datacenter, so they are read there too. */
final class Intentions implements PlainLifecycle<Intention> {
    private static final String PATH = "connect/intentions";
    private static final List<String> DERIVED =
            List.of("Precedence", "CreatedAt", "UpdatedAt", "Hash", "CreateIndex", "ModifyIndex");

    private final Consul consul;

    Intentions(Consul consul) {
        this.consul = consul;
    }

    /** Looking first also keeps a lost reply from making someone else's intention ours. */
    @Override
    public Optional<Existing> existing(Intention declared) {
        return between(consul.in(declared).primary(), declared)
                .map(found -> Existing.refused(
                        "an intention from " + declared.sourceName() + " to " + declared.destinationName()
                                + " exists already",
                        "import it or delete it"));
    }

    @Override
    public String create(Create<Intention> create) {
        Intention intention = create.declared();
        Consul scoped = consul.in(intention).primary();

        return scoped.at(PATH)
                .create("POST", Codec.encode(intention), () -> between(scoped, intention))
                .path("ID")
                .asText();
    }

    @Override
    public Optional<Intention> read(Ref<Intention> ref) {
        return at(ref).find().map(json -> decode(json, ref));
    }

    private Intention decode(JsonNode json, Ref<Intention> ref) {
        return Records.with(
                Codec.decode(json, Intention.class),
                "datacenter",
                consul.in(ref).datacenter());
    }

    @Override
    public void update(Update<Intention> update) {
        Endpoint endpoint = at(update.ref());
        endpoint.rewrite(() -> {
            JsonNode live = endpoint.find().orElseThrow(update::gone);
            return Codec.changed(live, decode(live, update.ref()), update).map(body -> body.remove(DERIVED));
        });
    }

    @Override
    public List<Need> needs(Act act, Intention intention, Look look) {
        return EntryNeeds.onIntentions(
                        new Demands(consul, act, intention), "destinationName", intention.destinationName())
                .all();
    }

    @Override
    public List<Address> addresses(Ref<Intention> ref) {
        return List.of(Address.of("intention", ref.id()));
    }

    @Override
    public void delete(Ref<Intention> ref) {
        try {
            at(ref).delete();
        } catch (ConsulException e) {
            // Consul refuses to delete an intention that is not there, with a status that says nothing.
            if (e.kind() != ConsulException.Kind.REJECTED || at(ref).find().isPresent()) {
                throw e;
            }
        }
    }

    @Override
    public List<Listed> list() {
        return consul.at(PATH)
                .get()
                .valueStream()
                // One without an ID is a source in a config entry.
                .filter(json -> !json.path("ID").asText().isEmpty())
                .map(json -> new Listed(
                        json.path("ID").asText(),
                        json.path("SourceName").asText() + "-to-"
                                + json.path("DestinationName").asText()))
                .toList();
    }

    private static Optional<JsonNode> between(Consul consul, Intention intention) {
        return consul.at(PATH + "/match")
                .query("by", "destination")
                .query("name", intention.destinationNamespace() + "/" + intention.destinationName())
                .get()
                .valueStream()
                .flatMap(JsonNode::valueStream)
                .filter(json -> !json.has("SourcePeer")
                        && Codec.decode(json, Intention.class).ends().equals(intention.ends()))
                .findFirst();
    }

    private Endpoint at(Ref<Intention> ref) {
        return consul.in(ref).primary().at(PATH, ref.id());
    }

    @Override
    public boolean grantsAccess() {
        return true;
    }
}
