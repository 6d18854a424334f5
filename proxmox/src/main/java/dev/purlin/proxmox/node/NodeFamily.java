package dev.purlin.proxmox.node;

import dev.purlin.kit.provider.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources and functions of this package. */
public final class NodeFamily {
    private NodeFamily() {}

    public static void register(Registry<Proxmox> registry) {
        registry.resource("proxmoxve:index/hosts:Hosts", Hosts.class, HostsFiles::new);
        registry.resource("proxmoxve:index/dnsLegacy:DnsLegacy", Dns.class, Resolvers::new);
        registry.resource("proxmoxve:index/timeLegacy:TimeLegacy", Time.class, Clocks::new);
        registry.resource("proxmoxve:node/config:Config", NodeConfig.class, NodeConfigs::new);
        registry.resource("proxmoxve:index/certificateLegacy:CertificateLegacy", Certificate.class, Certificates::new);

        registry.function("proxmoxve:index/getHosts:getHosts", GetHosts.class, GetHosts.Result.class, GetHosts::find);
        registry.filledFunction(
                "proxmoxve:index/getDnsLegacy:getDnsLegacy",
                Dns.Get.class,
                Dns.Found.class,
                (proxmox, query) -> new Resolvers(proxmox).get(query.nodeName(), Dns.Found.class));
        registry.filledFunction(
                "proxmoxve:index/getTimeLegacy:getTimeLegacy",
                Time.Get.class,
                Time.Found.class,
                (proxmox, query) -> new Clocks(proxmox).get(query.nodeName(), Time.Found.class));
        registry.filledFunction(
                "proxmoxve:node/getConfig:getConfig",
                NodeConfig.Get.class,
                NodeConfig.Found.class,
                (proxmox, query) -> new NodeConfigs(proxmox).get(query.nodeName(), NodeConfig.Found.class));
        registry.function(
                "proxmoxve:index/getNodeLegacy:getNodeLegacy", GetNode.class, GetNode.Result.class, GetNode::find);
        registry.function(
                "proxmoxve:index/getNodesLegacy:getNodesLegacy",
                GetNodes.class,
                GetNodes.Result.class,
                (proxmox, query) -> GetNodes.find(proxmox));
        registry.function(
                "proxmoxve:index/getVersion:getVersion",
                GetVersion.class,
                GetVersion.Result.class,
                (proxmox, query) -> GetVersion.find(proxmox));
    }
}
