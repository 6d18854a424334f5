package dev.purlin.proxmox.snapshot;

import dev.purlin.kit.provider.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources and functions of this package. */
public final class SnapshotFamily {
    private SnapshotFamily() {}

    public static void register(Registry<Proxmox> registry) {
        registry.resource("proxmoxve:index/snapshot:Snapshot", Snapshot.class, Snapshots::new);
        registry.function(
                "proxmoxve:index/getSnapshots:getSnapshots",
                GetSnapshots.class,
                GetSnapshots.Result.class,
                GetSnapshots::find);
        registry.function(
                "proxmoxve:index/getBackups:getBackups", GetBackups.class, GetBackups.Result.class, GetBackups::find);
    }
}
