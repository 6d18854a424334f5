"""Declares whatever resources.json lists, so that a test can put any resource through the engine."""

import json
from pathlib import Path
from typing import Any

import pulumi

made: dict[str, pulumi.CustomResource] = {}


def resolve(value: Any) -> Any:
    """Turns {"$secret": x} into a secret and {"$id": name} into the ID of an earlier resource."""
    if isinstance(value, list):
        return [resolve(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "$secret" in value:
        return pulumi.Output.secret(resolve(value["$secret"]))
    if "$id" in value:
        return made[value["$id"]].id
    return {key: resolve(item) for key, item in value.items()}


for name, resource in json.loads(Path("resources.json").read_text(encoding="utf-8")).items():
    timeouts = pulumi.CustomTimeouts(create=resource["timeout"]) if "timeout" in resource else None
    after = [made[resource["after"]]] if "after" in resource else []
    provider = None
    if "provider" in resource:
        provider = pulumi.ProviderResource(resource["type"].split(":")[0], f"{name}-provider", resource["provider"])
    options = pulumi.ResourceOptions(
        custom_timeouts=timeouts, depends_on=after, provider=provider, **resource.get("options", {})
    )
    made[name] = pulumi.CustomResource(resource["type"], name, resolve(resource["inputs"]), options)
