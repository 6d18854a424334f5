package dev.purlin.proxmox.storage;

import dev.purlin.kit.provider.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** Storage definitions, and the ZFS and Ceph pools behind them. */
public final class StorageFamily {
    private StorageFamily() {}

    public static void register(Registry<Proxmox> registry) {
        registry.resource(
                "proxmoxve:storage/directory:Directory", Directory.class, StorageSections.of(Directory.class, "dir"));
        registry.resource("proxmoxve:storage/lvm:Lvm", Lvm.class, StorageSections.of(Lvm.class, "lvm"));
        registry.resource(
                "proxmoxve:storage/lvmthin:Lvmthin", LvmThin.class, StorageSections.of(LvmThin.class, "lvmthin"));
        registry.resource("proxmoxve:storage/nfs:Nfs", Nfs.class, StorageSections.of(Nfs.class, "nfs"));
        registry.resource("proxmoxve:storage/cifs:Cifs", Cifs.class, StorageSections.of(Cifs.class, "cifs"));
        registry.resource(
                "proxmoxve:storage/zfspool:Zfspool", ZfsStorage.class, StorageSections.of(ZfsStorage.class, "zfspool"));
        registry.resource("proxmoxve:storage/pbs:Pbs", Pbs.class, PbsStorages::new);
        registry.resource("proxmoxve:node/disk/zfs:Zfs", ZfsPool.class, ZfsPools::new);
        registry.resource("proxmoxve:ceph/pool:Pool", CephPool.class, CephPools::new);
        registry.function(
                "proxmoxve:ceph/getStatus:getStatus",
                GetCephStatus.class,
                GetCephStatus.Result.class,
                GetCephStatus::find);
    }
}
