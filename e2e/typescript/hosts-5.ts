// Written for version 5 of the published SDK.
import * as proxmox from "proxmoxve-5";

const hosts = new proxmox.Hosts("hosts", {
  nodeName: "pve1",
  entry: [
    { address: "127.0.0.1", hostnames: ["localhost"] },
    { address: "192.0.2.11", hostnames: ["pve1"] },
  ],
});

new proxmox.Time("time", { nodeName: "pve1", timeZone: "Europe/Vienna" });
const role = new proxmox.permission.Role("role", { roleId: "Watcher", privileges: ["VM.Audit"] });
new proxmox.permission.Group("group", { groupId: "ops", acls: [{ path: "/vms", roleId: role.roleId }] });
new proxmox.permission.Pool("pool", { poolId: "lab", comment: "For experiments" });

export const addresses = hosts.addresses;
export const read = proxmox.getHostsOutput({ nodeName: hosts.digest.apply(() => "pve1") }).hostnames;
