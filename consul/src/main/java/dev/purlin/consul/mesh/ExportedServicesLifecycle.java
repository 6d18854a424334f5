package dev.purlin.consul.mesh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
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
import dev.purlin.kit.value.Json;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

final class ExportedServicesLifecycle implements PlainLifecycle<ExportedServices> {

    private static final String UID = "/id/uid";

    private final Consul consul;

    ExportedServicesLifecycle(Consul consul) {
        this.consul = consul;
    }

    @Override
    public Optional<Existing> existing(ExportedServices declared) {
        return declared.at(consul).find().map(live -> StoredEntry.overwriting(declared));
    }

    @Override
    public String create(Create<ExportedServices> create) {
        ExportedServices entry = create.declared();
        Endpoint endpoint = entry.at(consul);

        JsonNode stored = endpoint.put(Json.object().set("data", entry.exports().onto(Json.object())));
        create.ref().fingerprint().note(stored.at(UID).asText());
        ExportedServices created = ExportedServices.of(stored);
        create.observed(created);
        return created.id();
    }

    @Override
    public Optional<ExportedServices> read(Ref<ExportedServices> ref) {
        return find(ref).map(ExportedServices::of);
    }

    private Optional<JsonNode> find(Ref<ExportedServices> ref) {
        return ref.known()
                .at(consul)
                .find()
                .filter(live ->
                        ref.fingerprint().recognises(ref.known(), live.at(UID).asText()));
    }

    @Override
    public void update(Update<ExportedServices> update) {
        JsonNode live = find(update.ref()).orElseThrow(update::gone);
        ObjectNode body = live.<ObjectNode>deepCopy().retain("metadata", "owner");
        body.set("data", update.onto(ExportedServices.of(live)).exports().onto(live.path("data")));
        try {
            update.recorded()
                    .at(consul)
                    .query("version", live.path("version").asText())
                    .put(body);
        } catch (ConsulException e) {
            throw e.kind() == ConsulException.Kind.ROLLED_BACK ? ConsulException.changing(update.recorded()) : e;
        }
    }

    @Override
    public List<Need> needs(Act act, ExportedServices entry, Look look) {
        return new Demands(consul, act, entry).atMost("mesh", "", false, true).all();
    }

    @Override
    public List<Address> addresses(Ref<ExportedServices> ref) {
        ExportedServices entry = ref.known();
        return List.of(
                consul.in(entry).addressOf("exports", entry.kind(), entry.name().toLowerCase(Locale.ROOT)));
    }

    @Override
    public void delete(Ref<ExportedServices> ref) {
        if (find(ref).isPresent()) {
            ref.known().at(consul).delete();
        }
    }

    @Override
    public Ref<ExportedServices> locate(Ref<ExportedServices> given) {
        // The resource's own ID cannot be taken apart, so a get that uses it gives the kind and the name too.
        boolean named = !given.known().kind().isEmpty() && !given.known().name().isEmpty();
        Ref<ExportedServices> ref = named ? given : ConfigEntry.locate(given);
        return read(ref).map(live -> ref.withId(live.id())).orElse(ref);
    }

    @Override
    public List<Listed> list() {
        return Stream.of(ExportedServices.NAMED, ExportedServices.OF_NAMESPACE, ExportedServices.OF_PARTITION)
                .flatMap(kind -> consul.at(ExportedServices.API, kind.toLowerCase(Locale.ROOT)).find().stream())
                .flatMap(reply -> reply.path("resources").valueStream())
                .map(ExportedServices::of)
                .map(entry -> new Listed(
                        String.join("/", entry.partition(), entry.namespace().orElse(""), entry.kind(), entry.name()),
                        entry.name()))
                .toList();
    }
}
