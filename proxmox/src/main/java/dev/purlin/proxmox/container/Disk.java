package dev.purlin.proxmox.container;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Exact;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.PropertyString;
import java.util.Optional;

record Disk(
        @Doc("The storage; `local` for a new container. Naming another moves the volume.")
        @Computed(optional = true)
        @As(PropertyString.Part.class)
        @Param(Param.BY_HAND)
        Optional<String> datastoreId,

        @Doc("The size in GiB; 4 for a new container. It can only grow. 0 makes a subvolume without a limit.")
        @Computed(optional = true)
        @Exact
        @Range(min = 0)
        @Param(Param.BY_HAND)
        Optional<Integer> size,

        @Doc("Includes it in storage replication, as Proxmox does by default.")
        @Computed(optional = true)
        @Exact
        @Param(absent = "1")
        @Shared
        Optional<Boolean> replicate,

        @Inline MountPoint.Common common,

        @Doc("The volume's ID.") @Output(optional = true, stable = true) @Param("volume")
        Optional<String> pathInDatastore) {

    static Disk read(Config config) {
        PropertyString options = config.options("rootfs");
        Disk disk = options.as(Disk.class);
        return new Disk(
                disk.pathInDatastore.map(Volume::storageOf),
                options.get("size").map(size -> (int) (Size.bytes(size) / Size.GIB)),
                disk.replicate,
                disk.common,
                disk.pathInDatastore);
    }

    Volume over(Config config) {
        boolean isNew = config.text("rootfs").isEmpty();
        Disk live = read(config);
        // A size that is no whole number of gibibytes reads as the one below it, and is left alone while that is
        // declared.
        Optional<Integer> wanted = isNew
                ? size.or(() -> Optional.of(4))
                : size.filter(gibibytes -> !live.size.equals(Optional.of(gibibytes)));
        return Volume.of(
                config,
                "rootfs",
                this,
                datastoreId.filter(name -> !name.isEmpty()).orElse(isNew ? "local" : ""),
                wanted.map(gibibytes -> gibibytes * Size.GIB));
    }
}
