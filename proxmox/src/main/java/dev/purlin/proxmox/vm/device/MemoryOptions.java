package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Exact;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Settings;
import java.util.Optional;

/** The memory, with Proxmox's defaults for what is unset. */
@Exact
public record MemoryOptions(
        @Doc("The memory in MiB.") @Shared @Range(min = 64, max = 268_435_456)
        Optional<Integer> size,

        @Doc("The least memory in MiB that ballooning leaves the guest; zero turns ballooning off.")
        @Shared
        @Range(min = 0, max = 268_435_456)
        Optional<Integer> balloon,

        @Doc("The VM's weight when ballooning shares out spare memory.") @Shared @Range(min = 0, max = 50_000)
        Optional<Integer> shares,

        @Doc(HUGEPAGES) @Shared @OneOf({"2", "1024", "any"}) Optional<String> hugepages,
        @Doc(KEEP) @Shared Optional<Boolean> keepHugepages) {
    static final String HUGEPAGES = "The size in MiB of the huge pages that back the memory.";
    static final String KEEP = "Keeps the huge pages reserved while the VM is off.";

    public static MemoryOptions read(Config config) {
        return new MemoryOptions(
                config.options("memory").number("current"),
                config.number("balloon"),
                config.number("shares"),
                config.text("hugepages"),
                config.flag("keephugepages"));
    }

    public void write(Settings out) {
        out.device("memory").set("current", size);
        out.set("balloon", balloon)
                .set("shares", shares)
                .set("hugepages", hugepages)
                .set("keephugepages", keepHugepages);
    }
}
