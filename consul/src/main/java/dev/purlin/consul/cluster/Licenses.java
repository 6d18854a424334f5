package dev.purlin.consul.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.ConsulException;
import dev.purlin.consul.client.Demands;
import dev.purlin.consul.client.Endpoint;
import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Operation;
import dev.purlin.kit.PlainLifecycle;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.shape.Records;
import java.util.List;
import java.util.Optional;

final class Licenses implements PlainLifecycle<License> {

    private static final String READ_ONLY = "since 1.10 Consul takes its license from the servers' configuration alone";

    private final Consul consul;

    Licenses(Consul consul) {
        this.consul = consul;
    }

    @Override
    public String create(Create<License> create) {
        return id(put(consul.in(create.declared()), create.declared()));
    }

    @Override
    public Optional<License> read(Ref<License> ref) {
        Endpoint endpoint = at(consul.in(ref));
        ObjectNode reply = endpoint.get().deepCopy();
        reply.set(
                "License",
                GoTime.in(reply.withObjectProperty("License"), "issue_time", "start_time", "expiration_time"));
        String signed = consul.secret(
                endpoint.query("signed", 1).send("GET", Optional.empty()).text().strip());

        return Optional.of(Records.with(Codec.decode(reply, License.class), "license", signed));
    }

    @Override
    public void update(Update<License> update) {
        put(consul.in(update.ref()), update.merged());
    }

    @Override
    public List<Need> needs(Act act, License license, Look look) {
        return new Demands(consul, act, license)
                .on("operator")
                .writing(() -> Feature.LICENSE.need(consul))
                .all();
    }

    @Override
    public List<Address> addresses(Ref<License> ref) {
        return List.of(Address.of("license", consul.in(ref).datacenter()));
    }

    @Override
    public void delete(Ref<License> ref) {
        Endpoint endpoint = at(consul.in(ref));
        try {
            endpoint.delete();
        } catch (ConsulException e) {
            if (e.kind() != ConsulException.Kind.UNSUPPORTED) {
                throw e;
            }
            Operation.warn("the license stays in place: " + READ_ONLY);
        }
    }

    /** A datacenter has one license, so any ID finds it. */
    @Override
    public Ref<License> locate(Ref<License> given) {
        return given.withId(id(at(consul.in(given)).get()));
    }

    private static JsonNode put(Consul scoped, License license) {
        Endpoint endpoint = at(scoped);
        try {
            return endpoint.json(
                    endpoint.send("PUT", Optional.of(license.license().getBytes(UTF_8))));
        } catch (ConsulException e) {
            throw e.kind() == ConsulException.Kind.UNSUPPORTED
                    ? new ProviderException(READ_ONLY + "; set license_path there and remove this resource", e)
                    : e;
        }
    }

    private static String id(JsonNode reply) {
        return reply.at("/License/license_id").asText();
    }

    private static Endpoint at(Consul scoped) {
        return Feature.LICENSE.require(scoped).at("operator/license");
    }
}
