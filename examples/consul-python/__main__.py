"""Roles and settings for a billing service, on the published pulumi-consul."""

import pulumi
import pulumi_consul as consul

config = pulumi.Config()

settings = consul.KeyPrefix(
    "settings",
    path_prefix="billing/",
    subkeys={"currency": "EUR", "gateway/key": config.require_secret("gatewayKey")},
)

read_settings = consul.AclPolicy(
    "read-settings",
    rules=settings.path_prefix.apply(lambda prefix: f'key_prefix "{prefix}" {{ policy = "read" }}'),
)

# Nested inputs are dictionaries or Args classes, as you like.
web = consul.AclRole(
    "web",
    name="billing-web",
    policies=[read_settings.id],
    service_identities=[{"service_name": "web"}],
)
worker = consul.AclRole(
    "worker",
    name="billing-worker",
    service_identities=[consul.AclRoleServiceIdentityArgs(service_name="worker", datacenters=["dc1"])],
)

# An object that stays outside the stack is read by its ID.
management = consul.AclPolicy.get("management", "00000000-0000-0000-0000-000000000001")

# One that was made by hand is taken over: pulumi config set auditPolicyId <its ID>
if audit_policy_id := config.get("auditPolicyId"):
    consul.AclPolicy(
        "audit",
        name="audit",
        rules='operator = "read"',
        opts=pulumi.ResourceOptions(import_=audit_policy_id),
    )

pulumi.export("roles", [web.name, worker.name])
pulumi.export("management", management.name)
pulumi.export("datacenters", consul.get_datacenters().datacenters)
