package dev.purlin.consul.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.ConsulException;
import dev.purlin.consul.client.Scope;
import dev.purlin.consul.client.Wire;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.value.Json;
import java.util.List;
import java.util.Optional;

@Doc("Reports Autopilot's view of a datacenter's servers.")
record GetAutopilotHealth(@Doc(Scope.DATACENTER) Optional<String> datacenter) {
    record Result(
            @Doc("An identifier of this lookup.") String id,
            @Doc("Whether all servers are healthy.") boolean healthy,

            @Doc("How many more servers can fail without an outage.")
            int failureTolerance,

            @Doc("The servers.") List<Server> servers) {}

    record Server(
            @Doc("The server's Raft ID.") @Wire("ID") String id,
            @Doc("The node's name.") String name,
            @Doc("The server's address and RPC port.") String address,

            @Doc("Its gossip state, such as `alive` or `failed`.")
            String serfStatus,

            @Doc("Its version of Consul.") String version,
            @Doc("Whether it leads.") boolean leader,

            @Doc("The time since it last heard from the leader.")
            String lastContact,

            @Doc("The last Raft term that it knows.") long lastTerm,
            @Doc("The index of its last Raft entry.") long lastIndex,
            @Doc("Whether Autopilot finds it healthy.") boolean healthy,
            @Doc("Whether it votes.") boolean voter,
            @Doc("When its health last changed.") String stableSince) {}

    static Result find(Consul consul, GetAutopilotHealth query) {
        Consul scoped = consul.in(query);
        JsonNode health = report(scoped);
        return new Result(
                "autopilot-health-" + scoped.datacenter(),
                health.path("Healthy").asBoolean(),
                health.path("FailureTolerance").asInt(),
                health.path("Servers")
                        .valueStream()
                        .map(json -> Codec.decode(GoTime.in(json, "StableSince"), Server.class))
                        .toList());
    }

    private static JsonNode report(Consul scoped) {
        try {
            return scoped.at("operator/autopilot/health").get();
        } catch (ConsulException e) {
            if (e.kind() != ConsulException.Kind.UNHEALTHY) {
                throw e;
            }
            return Json.parse(e.body());
        }
    }
}
