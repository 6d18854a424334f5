package dev.purlin.consul.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.client.Codec;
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
import dev.purlin.kit.shape.Records;
import java.util.List;
import java.util.Optional;

final class NetworkAreas implements PlainLifecycle<NetworkArea> {
    private final Consul consul;

    NetworkAreas(Consul consul) {
        this.consul = consul;
    }

    @Override
    public Optional<Existing> existing(NetworkArea declared) {
        String peer = declared.peerDatacenter();
        return areas(consul.in(declared)).existing("PeerDatacenter", peer, "an area with " + peer);
    }

    @Override
    public String create(Create<NetworkArea> create) {
        return areas(consul.in(create.declared())).create(Codec.encode(create.declared()), "/PeerDatacenter");
    }

    @Override
    public Optional<NetworkArea> read(Ref<NetworkArea> ref) {
        Consul scoped = consul.in(ref);
        return areas(scoped).find(ref.id()).map(json -> decode(json, scoped));
    }

    @Override
    public void update(Update<NetworkArea> update) {
        Consul scoped = consul.in(update.ref());
        areas(scoped)
                .edit(
                        update,
                        live -> Codec.changed(live, decode(live, scoped), update)
                                .map(body ->
                                        body.put("UseTLS", body.path("UseTLS").asBoolean())));
    }

    @Override
    public List<Need> needs(Act act, NetworkArea area, Look look) {
        return new Demands(consul, act, area)
                .on("operator")
                .writing(() -> Feature.AREAS.need(consul))
                .all();
    }

    @Override
    public List<Address> addresses(Ref<NetworkArea> ref) {
        return List.of(Address.of("network area", ref.id()));
    }

    @Override
    public void delete(Ref<NetworkArea> ref) {
        areas(consul.in(ref)).delete(ref.id());
    }

    @Override
    public List<Listed> list() {
        return Feature.AREAS
                .objects(consul)
                .map(area -> new Listed(
                        area.path("ID").asText(), area.path("PeerDatacenter").asText()))
                .toList();
    }

    private static NetworkArea decode(JsonNode json, Consul scoped) {
        return Records.with(Codec.decode(json, NetworkArea.class), "datacenter", scoped.datacenter());
    }

    private static Numbered areas(Consul scoped) {
        return new Numbered(Feature.AREAS.require(scoped), "operator/area");
    }
}
