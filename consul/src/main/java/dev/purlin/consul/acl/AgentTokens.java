package dev.purlin.consul.acl;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Demands;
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
import dev.purlin.kit.value.Json;
import java.util.List;
import java.util.Optional;

record AgentTokens(Consul consul) implements PlainLifecycle<AgentToken> {
    @Override
    public String create(Create<AgentToken> create) {
        AgentToken token = create.declared();
        JsonNode self = self(token);
        String node = self.at("/Config/NodeName").asText();
        set(token, secretOf(token));
        if (!self.at("/DebugConfig/ACLTokens/EnablePersistence").asBoolean()
                && !self.at("/DebugConfig/ACLEnableTokenPersistence").asBoolean()) {
            Operation.warn(node
                    + " forgets this token when it restarts; set acl.enable_token_persistence in its configuration");
        }
        return node + "/" + token.type();
    }

    /** An agent that has lost its data directory has another ID, and no token. */
    @Override
    public Optional<AgentToken> read(Ref<AgentToken> ref) {
        if (!ref.isRecorded()) {
            throw new ProviderException("an agent's token cannot be imported, since Consul never shows it; declare it");
        }
        AgentToken known = ref.known();
        return Optional.of(self(known).path("Config"))
                .filter(config -> ref.fingerprint()
                        .recognises(
                                "the agent " + config.path("NodeName").asText(),
                                config.path("NodeID").asText()))
                .map(config -> new AgentToken(
                        known.address(),
                        known.type(),
                        known.accessorId(),
                        known.secretId(),
                        config.path("NodeName").asText()));
    }

    @Override
    public void update(Update<AgentToken> update) {
        set(update.declared(), secretOf(update.declared()));
    }

    @Override
    public void delete(Ref<AgentToken> ref) {
        read(ref).ifPresent(token -> set(token, ""));
    }

    /** Every release takes the older name of the token for recovery. */
    private void set(AgentToken token, String secret) {
        agent(token)
                .at("agent/token", token.type().replace("recovery", "master"))
                .unscoped()
                .put(Json.object().put("Token", secret));
    }

    private String secretOf(AgentToken token) {
        return token.secretId().filter(secret -> !secret.isEmpty()).orElseGet(() -> {
            String accessor = token.accessorId().orElse("");
            String secret = consul.at("acl/token", accessor)
                    .find()
                    .orElseThrow(() -> Kind.TOKEN.missing(accessor))
                    .path("SecretID")
                    .asText();
            if (!Uuid.matches(secret)) {
                throw new ProviderException("reading the secret of the token " + accessor
                        + " takes acl:write; grant that, or give secretId");
            }
            return consul.secret(secret);
        });
    }

    private JsonNode self(AgentToken token) {
        return agent(token).at("agent/self").unscoped().get();
    }

    private Consul agent(AgentToken token) {
        return token.address()
                .filter(address -> !address.isEmpty())
                .map(consul::through)
                .orElse(consul);
    }

    @Override
    public List<Need> needs(Act act, AgentToken token, Look look) {
        var demands = new Demands(consul, act, token).atMost("agent", "", true, true);
        return (token.accessorId().isPresent() ? demands.atMost("acl", "", false, true) : demands).all();
    }

    @Override
    public List<Address> addresses(Ref<AgentToken> ref) {
        return List.of(Address.of("agent token", ref.id()));
    }
}
