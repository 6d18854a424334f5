"""Clones three web servers from a template, names them in the nodes' hosts files, and registers them in Consul."""

import pulumi
import pulumi_consul as consul
import pulumi_proxmoxve as proxmox

template = pulumi.Config().require_int("templateId")
nodes = {"pve1": "192.0.2.11", "pve2": "192.0.2.12", "pve3": "192.0.2.13"}
servers = {"web1": "192.0.2.21", "web2": "192.0.2.22", "web3": "192.0.2.23"}

for name, address in servers.items():
    machine = proxmox.VmLegacy(
        name,
        name=name,
        node_name="pve1",
        clone={"vm_id": template, "full": True},
        network_devices=[{"bridge": "vmbr0"}],
        initialization={"ip_configs": [{"ipv4": {"address": f"{address}/24", "gateway": "192.0.2.1"}}]},
    )
    host = consul.Node(name, name=name, address=address, meta={"vm": machine.vm_id.apply(lambda n: str(int(n)))})
    consul.Service(name, name="web", node=host.name, port=80)

for node in nodes:
    names = {"localhost": "127.0.0.1", **nodes, **servers}
    proxmox.HostsLegacy(
        node,
        node_name=node,
        entry=[proxmox.HostsLegacyEntryArgs(address=address, hostnames=[name]) for name, address in names.items()],
    )
