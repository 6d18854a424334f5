package dev.purlin.consul.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.ConsulException;
import dev.purlin.consul.client.Demands;
import dev.purlin.kit.Act;
import dev.purlin.kit.Address;
import dev.purlin.kit.Create;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.PlainLifecycle;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Update;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Json;
import java.util.List;
import java.util.Optional;

final class AgentServices implements PlainLifecycle<AgentService> {

    private final Consul consul;

    AgentServices(Consul consul) {
        this.consul = consul;
    }

    @Override
    public Optional<Existing> existing(AgentService declared) {
        return find(declared.name())
                .map(found -> Existing.takenOver(
                        "the agent's service " + declared.name() + " already exists and is overwritten"));
    }

    @Override
    public String create(Create<AgentService> create) {
        AgentService service = create.declared();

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
    public List<Need> needs(Act act, AgentService service, Look look) {
        return new Demands(consul, act, service)
                .on("name", "service", service.name())
                .all();
    }

    @Override
    public List<Address> addresses(Ref<AgentService> ref) {
        String agent = consul.agent().at("/Config/NodeName").asText(consul.address());
        return List.of(consul.addressOf("agent service", agent, ref.known().name()));
    }

    @Override
    public void delete(Ref<AgentService> ref) {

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

        consul.at("agent/service/register").send("PUT", Optional.of(Json.bytes(Codec.encode(service))));
    }

    /** Unlike the agent's list, this refuses a token that may not read the service. */
    private Optional<JsonNode> find(String id) {
        return consul.at("agent/service", id).find();
    }
}
