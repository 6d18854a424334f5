package dev.purlin.consul.cluster;

import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.shape.Records;

@Doc("Describes the agent that the provider talks to, from the stable part of its report.")
record GetAgentConfig() {
    record Result(
            @Doc("An identifier of this lookup.") String id,
            @Doc("The agent's datacenter.") String datacenter,
            @Doc("The node's ID.") @Wire("NodeID") String nodeId,
            @Doc("The node's name.") String nodeName,
            @Doc("Whether the agent is a server.") boolean server,
            @Doc("The commit that Consul was built from.") String revision,
            @Doc("The agent's version of Consul.") String version) {}

    static Result find(Consul consul) {
        Result agent = Codec.decode(consul.at("agent/self").unscoped().get().path("Config"), Result.class);
        return Records.with(agent, "id", "agent-" + agent.nodeId());
    }
}
