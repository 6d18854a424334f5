package dev.purlin.consul.mesh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Demands;
import dev.purlin.consul.client.Endpoint;
import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.PlainLifecycle;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.value.Json;
import java.util.List;
import java.util.Optional;

final class CertificateAuthorities implements PlainLifecycle<CertificateAuthority> {
    private final Consul consul;
    private final Endpoint configuration;

    CertificateAuthorities(Consul consul) {
        this.consul = consul;
        configuration = consul.at("connect/ca/configuration");
    }

    @Override
    public String create(Create<CertificateAuthority> create) {
        configuration.put(create.declared().body(create.declared(), Json.object()));
        return CertificateAuthority.ID;
    }

    @Override
    public Optional<CertificateAuthority> read(Ref<CertificateAuthority> ref) {
        return Optional.of(CertificateAuthority.of(configuration.get()));
    }

    @Override
    public void update(Update<CertificateAuthority> update) {
        configuration.rewrite(() -> {
            JsonNode live = configuration.get();
            ObjectNode body = update.onto(CertificateAuthority.of(live)).body(update.given(), live);
            // Consul keeps the provider's state and the indexes by itself, and a forced rotation must not be repeated.
            ObjectNode stored = live.<ObjectNode>deepCopy()
                    .remove(List.of("State", "ForceWithoutCrossSigning", "CreateIndex", "ModifyIndex"));
            return Optional.of(stored.deepCopy().<ObjectNode>setAll(body)).filter(wanted -> !wanted.equals(stored));
        });
    }

    @Override
    public List<Need> needs(Act act, CertificateAuthority authority, Look look) {
        // The configuration holds keys, so current servers show it only to those who may write it.
        return new Demands(consul, act == Act.READ ? Act.UPDATE : act, authority)
                .on("operator")
                .all();
    }

    @Override
    public List<Address> addresses(Ref<CertificateAuthority> ref) {
        return List.of();
    }

    @Override
    public void delete(Ref<CertificateAuthority> ref) {
        // A mesh cannot be without an authority, and going back to the default would rotate its root.
    }

    @Override
    public Ref<CertificateAuthority> locate(Ref<CertificateAuthority> given) {
        return given.withId(CertificateAuthority.ID);
    }
}
