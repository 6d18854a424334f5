package dev.purlin.consul.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Consul;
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
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Json;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The two ends of a peering are one kind of object, made in two ways. */
abstract class Peerings<R extends Record> implements PlainLifecycle<R> {
    private static final String PATH = "peering";

    private final Consul consul;
    private final Class<R> type;
    private final boolean dials;

    private Peerings(Consul consul, Class<R> type, boolean dials) {
        this.consul = consul;
        this.type = type;
        this.dials = dials;
    }

    static final class Dialing extends Peerings<Peering> {
        Dialing(Consul consul) {
            super(consul, Peering.class, true);
        }

        /** The token works once. A peering that was there before is no sign that a request arrived. */
        @Override
        void open(Consul scoped, ObjectNode request, Create<Peering> create, boolean existed) {
            String name = create.declared().peer().peerName();
            scoped.at("peering/establish")
                    .create(
                            "POST",
                            request,
                            () -> existed
                                    ? Optional.empty()
                                    : scoped.at(PATH, name).find());
        }
    }

    static final class Accepting extends Peerings<PeeringToken> {
        Accepting(Consul consul) {
            super(consul, PeeringToken.class, false);
        }

        /** Asking again is safe: it gives a new token for the same peering. */
        @Override
        void open(Consul scoped, ObjectNode request, Create<PeeringToken> create, boolean existed) {
            Endpoint endpoint = scoped.at("peering/token");
            JsonNode reply = endpoint.json(endpoint.send("POST", Optional.of(Json.bytes(request))));
            create.reached(Records.with(
                    create.declared(),
                    "peeringToken",
                    scoped.secret(reply.path("PeeringToken").asText())));
        }
    }

    abstract void open(Consul scoped, ObjectNode request, Create<R> create, boolean existed);

    @Override
    public Optional<Existing> existing(R declared) {
        String name = Records.convert(declared, Peer.class).peerName();
        return consul.in(declared)
                .at(PATH, name)
                .find()
                .filter(json -> !isLeaving(json))
                .map(json -> Existing.takenOver("peering " + name + " already exists and is taken over"));
    }

    @Override
    public String create(Create<R> create) {
        Consul scoped = Feature.PEERING.require(consul.in(create.declared()));
        ObjectNode request = Codec.encode(create.declared());
        String name = request.path("Name").asText();
        request.put("PeerName", name).remove("Name");
        request.setAll(scoped.tenancyFields().retain("Partition"));
        open(scoped, request, create, existsOnceSettled(scoped, name));
        return name;
    }

    @Override
    public Optional<R> read(Ref<R> ref) {
        return in(ref).at(PATH, ref.id())
                .find()
                .filter(json -> !isLeaving(json)
                        && ref.fingerprint()
                                .recognises(
                                        "peering " + ref.id(), json.path("ID").asText()))
                .map(json -> Peer.decode(json, type));
    }

    @Override
    public void update(Update<R> update) {
        // Every change replaces a peering. This is reached only to finish a create whose last read failed.
    }

    @Override
    public List<Need> needs(Act act, R peering, Look look) {
        return new Demands(consul, act, peering)
                .on("peering")
                .writing(() -> Feature.PEERING.need(consul))
                .all();
    }

    @Override
    public List<Address> addresses(Ref<R> ref) {
        return List.of(consul.in(ref)
                .addressOf(PATH, ref.id().isEmpty() ? ref.as(Peer.class).peerName() : ref.id()));
    }

    @Override
    public void delete(Ref<R> ref) {
        if (read(ref).isPresent()) {
            in(ref).at(PATH, ref.id()).delete();
        }
    }

    @Override
    public Ref<R> locate(Ref<R> given) {
        String[] parts = given.id().split("/", 2);
        return parts.length == 1 ? given : given.withId(parts[1]).with("partition", parts[0]);
    }

    /** Only the dialing end knows the other's addresses. */
    @Override
    public List<Listed> list() {
        return Feature.PEERING
                .objects(consul)
                .filter(json ->
                        !isLeaving(json) && json.path("PeerServerAddresses").isEmpty() != dials)
                .map(json ->
                        new Listed(json.path("Name").asText(), json.path("Name").asText()))
                .toList();
    }

    /** Consul deletes a peering in the background, and until it has finished refuses to use the name again. */
    private static boolean existsOnceSettled(Consul scoped, String name) {
        Predicate<Optional<JsonNode>> settled =
                live -> live.filter(Peerings::isLeaving).isEmpty();
        Optional<JsonNode> live = scoped.requests()
                .waiting("waiting for Consul to remove the old peering")
                .poll(scoped.at(PATH, name)::find, settled);
        if (!settled.test(live)) {
            throw new ProviderException(
                    "Consul is still removing an earlier peering named " + name + "; try again later");
        }
        return live.isPresent();
    }

    private static boolean isLeaving(JsonNode peering) {
        return peering.path("State").asText().equals("DELETING");
    }

    private Consul in(Ref<R> ref) {
        return Feature.PEERING.require(consul.in(ref));
    }
}
