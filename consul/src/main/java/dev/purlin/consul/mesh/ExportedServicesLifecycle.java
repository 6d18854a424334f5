package dev.purlin.consul.mesh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.ConsulException;
import dev.purlin.consul.client.Endpoint;
import dev.purlin.kit.Create;
import dev.purlin.kit.Lifecycle;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.value.Json;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

final class ExportedServicesLifecycle implements Lifecycle<ExportedServices> {
    private static final String WRITTEN = "v2 exports";

    private final Consul consul;

    ExportedServicesLifecycle(Consul consul) {
        this.consul = consul;
    }

    @Override
    public String create(Create<ExportedServices> create) {
        ExportedServices entry = create.declared();
        Endpoint endpoint = entry.at(consul);
        endpoint.find().ifPresent(existing -> CheckAndSet.warnOfOverwriting(entry));
        ExportedServices created = ExportedServices.of(
                endpoint.put(Json.object().set("data", entry.exports().onto(Json.object()))));
        consul.markWritten(WRITTEN, created.id());
        create.finished(created);
        return created.id();
    }

    @Override
    public Optional<ExportedServices> read(Ref<ExportedServices> ref) {
        return ref.known().at(consul).find().map(ExportedServices::of);
    }

    @Override
    public void update(Update<ExportedServices> update) {
        Endpoint endpoint = update.recorded().at(consul);
        CheckAndSet.repeat(consul, update.recorded(), () -> {
            JsonNode live = endpoint.find().orElseThrow(update::gone);
            ObjectNode body = live.<ObjectNode>deepCopy().retain("metadata", "owner");
            body.set("data", update.onto(ExportedServices.of(live)).exports().onto(live.path("data")));
            try {
                endpoint.query("version", live.path("version").asText()).put(body);
                return true;
            } catch (ConsulException e) {
                if (e.kind() != ConsulException.Kind.ROLLED_BACK) {
                    throw e;
                }
                return false;
            }
        });
    }

    @Override
    public void delete(Ref<ExportedServices> ref) {
        if (!consul.wasWritten(WRITTEN, ref.id())) {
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
