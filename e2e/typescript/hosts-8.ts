// Written for version 8 of the published SDK.
import * as proxmox from "proxmoxve-8";

const hosts = new proxmox.HostsLegacy("hosts", {
  nodeName: "pve1",
  entry: [
    { address: "127.0.0.1", hostnames: ["localhost"] },
    { address: "192.0.2.11", hostnames: ["pve1"] },
  ],
});

export const addresses = hosts.addresses;
export const read = proxmox.getHostsLegacyOutput({ nodeName: hosts.digest.apply(() => "pve1") }).hostnames;
