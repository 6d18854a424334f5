"""From empty agents with ACLs on to a working mesh. It needs the SDK that `purlin sdk` generates."""

import pulumi
import pulumi_consul as consul

config = pulumi.Config()
agents: dict[str, str] = config.require_object("agents")  # each agent's name and HTTP address

bootstrap = consul.AclBootstrap("bootstrap")
managed = pulumi.ResourceOptions(provider=consul.Provider("managed", token=bootstrap.secret_id))

for name, address in agents.items():
    rules = f'node "{name}" {{ policy = "write" }}\nservice_prefix "" {{ policy = "read" }}'
    policy = consul.AclPolicy(name, rules=rules, opts=managed)
    token = consul.AclToken(name, description=f"The agent {name}", policies=[policy.name], opts=managed)
    consul.AgentToken(name, address=address, accessor_id=token.accessor_id, opts=managed)

consul.Keyring("gossip", key=config.require_secret("gossipKey"), opts=managed)

consul.KeyPrefix("settings", path_prefix="shop/", document="currency: EUR\ndb: {pool: 20}", opts=managed)

# These may come in any order.
consul.ConfigEntryServiceSplitter(
    "web",
    name="web",
    splits=[
        consul.ConfigEntryServiceSplitterSplitArgs(service="web", weight=90),
        consul.ConfigEntryServiceSplitterSplitArgs(service="web-next", weight=10),
    ],
    opts=managed,
)
consul.ConfigEntryProxyDefaults(
    "global",
    config={"protocol": "http"},
    mesh_gateway=consul.ConfigEntryProxyDefaultsMeshGatewayArgs(mode="local"),
    opts=managed,
)

pulumi.export("managementToken", bootstrap.secret_id)
