package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Settings;
import java.util.Optional;

/** The memory of a {@code VmLegacy}. */
public record Memory(
        @Doc("The memory in MiB.") @Default("512") @Range(min = 64, max = 268_435_456) @Shared
        int dedicated,

        @Doc("The least memory in MiB that ballooning leaves the guest; zero turns ballooning off.")
        @Default("0")
        @Range(min = 0, max = 268_435_456)
        @Shared
        int floating,

        @Doc(MemoryOptions.HUGEPAGES) @OneOf({"2", "1024", "any"}) @Shared
        Optional<String> hugepages,

        @Doc(MemoryOptions.KEEP) @Default("false") @Shared boolean keepHugepages,

        @Doc("The MiB of memory shared with the host or other VMs; only `root@pam` may set it.")
        @Default("0")
        @Range(min = 0, max = 268_435_456)
        @Shared
        int shared)
        implements Checked {

    @Override
    public void check(Problems problems) {
        if (!problems.isLeftOut("dedicated")) {
            checkFloating(dedicated, problems);
        }
    }

    /** Holds {@code floating} against the memory that the VM will have, which a clone may inherit. */
    public void checkFloating(int total, Problems problems) {
        if (floating > total) {
            problems.add("floating", "must not be above dedicated, which is " + total, "dedicated");
        }
    }

    public static Memory read(Config config) {
        MemoryOptions memory = MemoryOptions.read(config);
        return new Memory(
                memory.size().orElse(512),
                memory.balloon().orElse(0),
                memory.hugepages(),
                memory.keepHugepages().orElse(false),
                config.options("ivshmem").number("size", 0));
    }

    public void write(Settings out) {
        out.device("memory").set("current", dedicated);
        // An inherited minimum may be more than the memory that is declared.
        out.set("balloon", Math.min(floating, dedicated))
                .set("hugepages", hugepages)
                .set("keephugepages", keepHugepages, false);
        if (shared > 0) {
            out.device("ivshmem")
                    .set("size", shared)
                    .set("name", "vm-" + out.live().id() + "-ivshmem");
        }
    }
}
