package dev.purlin.consul.cluster;

import dev.purlin.consul.client.Consul;
import dev.purlin.kit.provider.Registry;

/** The cluster resources and functions. */
public final class ClusterFamily {
    private ClusterFamily() {}

    public static void register(Registry<Consul> registry) {
        registry.resource("consul:index/autopilotConfig:AutopilotConfig", AutopilotConfig.class, AutopilotConfigs::new);
        registry.resource("consul:index/preparedQuery:PreparedQuery", PreparedQuery.class, PreparedQueries::new);
        registry.resource("consul:index/peering:Peering", Peering.class, Peerings.Dialing::new);
        registry.resource("consul:index/peeringToken:PeeringToken", PeeringToken.class, Peerings.Accepting::new);
        registry.resource("consul:index/keyring:Keyring", Keyring.class, Keyrings::new);
        registry.resource("consul:index/networkArea:NetworkArea", NetworkArea.class, NetworkAreas::new);
        registry.resource("consul:index/license:License", License.class, Licenses::new);
        registry.function(
                token("getAgentConfig"),
                GetAgentConfig.class,
                GetAgentConfig.Result.class,
                (consul, none) -> GetAgentConfig.find(consul));
        registry.function(
                token("getAgentSelf"),
                GetAgentSelf.class,
                AgentSelf.class,
                (consul, none) -> GetAgentSelf.find(consul));
        registry.function(
                token("getAutopilotHealth"),
                GetAutopilotHealth.class,
                GetAutopilotHealth.Result.class,
                GetAutopilotHealth::find);
        registry.function(token("getPeering"), GetPeering.class, GetPeering.Result.class, GetPeering::find);
        registry.function(token("getPeerings"), GetPeerings.class, GetPeerings.Result.class, GetPeerings::find);
        registry.function(
                token("getNetworkAreaMembers"),
                GetNetworkAreaMembers.class,
                GetNetworkAreaMembers.Result.class,
                GetNetworkAreaMembers::find);
        registry.function(
                token("getNetworkSegments"),
                GetNetworkSegments.class,
                GetNetworkSegments.Result.class,
                GetNetworkSegments::find);
    }

    private static String token(String function) {
        return "consul:index/" + function + ":" + function;
    }
}
