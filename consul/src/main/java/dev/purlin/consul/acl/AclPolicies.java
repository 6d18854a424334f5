package dev.purlin.consul.acl;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Endpoint;
import dev.purlin.consul.client.Tenancy;
import dev.purlin.kit.Create;
import dev.purlin.kit.Lifecycle;
import dev.purlin.kit.Listed;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import java.util.List;
import java.util.Optional;

final class AclPolicies implements Lifecycle<AclPolicy> {
    private static final String PATH = "acl/policy";
    private static final String BUILT_IN = "00000000-0000-0000-0000-";

    private final Consul consul;

    AclPolicies(Consul consul) {
        this.consul = consul;
    }

    @Override
    public String create(Create<AclPolicy> create) {
        AclPolicy policy = create.declared();
        Consul scoped = consul.in(policy);
        return scoped.at(PATH)
                .create("PUT", Codec.encode(policy), () -> named(scoped, policy.name()))
                .path("ID")
                .asText();
    }

    @Override
    public Optional<AclPolicy> read(Ref<AclPolicy> ref) {
        return at(ref).find().map(json -> Codec.decode(json, AclPolicy.class));
    }

    @Override
    public void update(Update<AclPolicy> update) {
        at(update.ref()).put(Codec.encode(update.merged()));
    }

    @Override
    public void delete(Ref<AclPolicy> ref) {
        at(ref).delete();
    }

    @Override
    public Ref<AclPolicy> locate(Ref<AclPolicy> given) {
        return Tenancy.locate(given, 1);
    }

    @Override
    public List<Listed> list() {
        return consul.at("acl/policies")
                .get()
                .valueStream()
                .map(policy -> new Listed(
                        policy.path("ID").asText(), policy.path("Name").asText()))
                .filter(policy -> !policy.importId().startsWith(BUILT_IN))
                .toList();
    }

    /** Older servers cannot read a policy by name. */
    static Optional<JsonNode> named(Consul consul, String name) {
        return consul.at("acl/policies")
                .get()
                .valueStream()
                .filter(policy -> policy.path("Name").asText().equals(name))
                .findFirst()
                .flatMap(policy -> consul.at(PATH, policy.path("ID").asText()).find());
    }

    private Endpoint at(Ref<AclPolicy> ref) {
        return consul.in(ref).at(PATH, ref.id());
    }
}
