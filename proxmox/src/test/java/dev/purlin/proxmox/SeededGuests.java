package dev.purlin.proxmox;

import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.guest.Guests;
import dev.purlin.simulator.storage.Storages;
import java.util.concurrent.atomic.AtomicInteger;

/** Puts bare guests into the simulator, for tests of the things that refer to one. */
public final class SeededGuests {
    private static final AtomicInteger IDS = new AtomicInteger(7000);

    private SeededGuests() {}

    /** Adds a {@code qemu} or {@code lxc} guest on {@code pve1} with a volume on ZFS, and returns its ID. */
    public static int add(Cluster cluster, String type) {
        int vmid = IDS.incrementAndGet();
        cluster.simulator().edit(Guests.class, guests -> guests.create("pve1", type, vmid));
        cluster.simulator().edit(Storages.class, storages -> {
            storages.config().put("tank", Json.object("type", "zfspool", "pool", "tank", "content", "images,rootdir"));
            storages.allocate("pve1", "tank", vmid, "images", "raw", 1L << 30);
        });
        return vmid;
    }
}
