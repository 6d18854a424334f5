"""A canary release in the service mesh: pulumi config set canaryPercent 25"""

import pulumi
import pulumi_consul as consul

canary = pulumi.Config().get_float("canaryPercent", 10)

defaults = consul.ConfigEntryServiceDefaults("api-defaults", name="api", protocol="http", exposes=[{}])

resolver = consul.ConfigEntryServiceResolver(
    "api-versions",
    name=defaults.name,
    default_subset="stable",
    subsets=[
        {"name": "stable", "filter": "Service.Meta.version == v1", "only_passing": True},
        {"name": "canary", "filter": "Service.Meta.version == v2", "only_passing": True},
    ],
)

splitter = consul.ConfigEntryServiceSplitter(
    "api-split",
    name=resolver.name,
    splits=[
        {"service": "api", "service_subset": "stable", "weight": 100 - canary},
        {"service": "api", "service_subset": "canary", "weight": canary},
    ],
)

consul.ConfigEntryServiceRouter(
    "api-routes",
    name=splitter.name,
    routes=[
        {
            "match": {"http": {"headers": [{"name": "x-canary", "present": True}]}},
            "destination": {"service_subset": "canary", "request_timeout": "5s"},
        }
    ],
)
