package dev.purlin.consul.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.ConsulException;
import dev.purlin.kit.Create;
import dev.purlin.kit.Lifecycle;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Json;
import java.util.Optional;

final class AgentServices implements Lifecycle<AgentService> {
    private static final String KIND = "agent service";

    private final Consul consul;

    AgentServices(Consul consul) {
        this.consul = consul;
    }

    @Override
    public String create(Create<AgentService> create) {
        AgentService service = create.declared();
        if (find(service.name()).isPresent()) {
            Operation.warn("the agent's service " + service.name() + " already exists and is overwritten");
        }
        register(service);
        return service.name();
    }

    @Override
    public Optional<AgentService> read(Ref<AgentService> ref) {
        return find(ref.id())
                .map(json -> Records.with(
                        Codec.decode(json, AgentService.class),
                        "name",
                        json.path("Service").asText()));
    }

    @Override
    public void update(Update<AgentService> update) {
        register(update.merged());
    }

    @Override
    public void delete(Ref<AgentService> ref) {
        if (consul.wasWritten(KIND, ref.id())) {
            return;
        }
        try {
            consul.at("agent/service/deregister", ref.id()).send("PUT", Optional.empty());
        } catch (ConsulException e) {
            // Older agents report an unknown service as an internal error.
            if (find(ref.id()).isPresent()) {
                throw e;
            }
        }
    }

    private void register(AgentService service) {
        consul.markWritten(KIND, service.name());
        consul.at("agent/service/register").send("PUT", Optional.of(Json.bytes(Codec.encode(service))));
    }

    /** Unlike the agent's list, this refuses a token that may not read the service. */
    private Optional<JsonNode> find(String id) {
        return consul.at("agent/service", id).find();
    }
}
