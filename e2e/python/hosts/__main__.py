"""Hosts on the published pulumi-proxmoxve."""

import pulumi
import pulumi_proxmoxve as proxmox

hosts = proxmox.HostsLegacy(
    "hosts",
    node_name="pve1",
    entry=[
        {"address": "127.0.0.1", "hostnames": ["localhost"]},
        proxmox.HostsLegacyEntryArgs(address="192.0.2.11", hostnames=["pve1"]),
    ],
)

pulumi.export("addresses", hosts.addresses)
pulumi.export("read", proxmox.get_hosts_legacy_output(node_name=hosts.digest.apply(lambda _: "pve1")).hostnames)
