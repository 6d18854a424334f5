package dev.purlin.proxmox.storage;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.Words;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.CreateOnly;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Required;
import dev.purlin.proxmox.client.Param;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

@Doc("A ZFS pool on unused disks of a node. Deleting it destroys its data.")
@ImportId("<nodeName>/<name>")
@Present
record ZfsPool(
        @Doc("The node.") @Key @Replaces String nodeName,

        @Doc("The pool's name.") @Key @Replaces @AutoName @As(Storage.Id.class)
        String name,

        @Doc("The disks, such as `/dev/sdb`.") @Required @CreateOnly @Param
        List<String> devices,

        @Doc("The layout: `single`, `mirror`, `raid10`, `raidz`, `raidz2`, `raidz3`, `draid`, `draid2` or `draid3`.")
        @CreateOnly
        @Param
        String raidlevel,

        @Doc("The shape of a dRAID layout.") @CreateOnly @Param
        Optional<Draid> draidConfig,

        @Doc("The sector size as a power of two; by default 12.") @Kept @Param @Range(min = 9, max = 16)
        Optional<Integer> ashift,

        @Doc("The compression; by default `on`.")
        @Kept
        @Param
        @OneOf({"on", "off", "gzip", "lz4", "lzjb", "zle", "zstd"})
        Optional<String> compression,

        @Doc("Also defines a storage of the same name.") @Kept @Param("add_storage")
        Optional<Boolean> addStorage,

        @Doc("Takes the node out of the pool's storages when the pool is deleted.") @Kept @Default("false")
        boolean cleanupConfig,

        @Doc("Wipes the disks when the pool is deleted, so that they can be used again.") @Kept @Default("false")
        boolean cleanupDisks,

        @Doc("The pool's health, such as `ONLINE`.") @Output(stable = true)
        Optional<String> state,

        @Doc("What ZFS says about data errors.") @Output(stable = true)
        Optional<String> errors)
        implements Checked {

    private static final Map<String, Integer> FEWEST_DISKS = new TreeMap<>(Map.of(
            "single", 1, "mirror", 2, "raid10", 4, "raidz", 3, "raidz2", 4, "raidz3", 5, "draid", 3, "draid2", 4,
            "draid3", 5));

    record Draid(
            @Doc("The data disks in each group.") @Range(min = 1)
            int data,

            @Doc("The distributed spares.") @Range(min = 0) int spares) {}

    @Override
    public void check(Problems problems) {
        // An import learns no layout and leaves it empty.
        if (raidlevel.isEmpty()) {
            return;
        }
        int disks = devices.size();
        Integer fewest = FEWEST_DISKS.get(raidlevel);
        if (fewest == null) {
            problems.add("raidlevel", "must be one of " + String.join(", ", FEWEST_DISKS.keySet()));
        } else if (disks < fewest) {
            problems.add(
                    "devices", "must name at least " + Words.count(fewest, "disk") + " for " + raidlevel, "raidlevel");
        } else if ((raidlevel.equals("single") && disks > 1) || (raidlevel.equals("raid10") && disks % 2 == 1)) {
            problems.add(
                    "devices",
                    "must name " + (fewest == 1 ? "one disk" : "an even number of disks") + " for " + raidlevel,
                    "raidlevel");
        } else if (raidlevel.startsWith("draid") != draidConfig.isPresent()) {
            problems.add("draidConfig", "must be set for the draid levels, and for no other", "raidlevel");
        }
    }
}
