package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Range;
import dev.purlin.proxmox.vm.config.Options;
import dev.purlin.proxmox.vm.config.WantedValues;
import java.util.Optional;

/** A disk's limits. Zero is no limit. */
public record DiskSpeed(
        @Doc("Reads a second.") @Range(min = 0) Optional<Integer> iopsRead,
        @Doc("Reads a second in a burst.") @Range(min = 0) Optional<Integer> iopsReadBurstable,
        @Doc("Writes a second.") @Range(min = 0) Optional<Integer> iopsWrite,
        @Doc("Writes a second in a burst.") @Range(min = 0) Optional<Integer> iopsWriteBurstable,
        @Doc("MB read a second.") @Range(min = 0) Optional<Integer> read,
        @Doc("MB read a second in a burst.") @Range(min = 0) Optional<Integer> readBurstable,
        @Doc("MB written a second.") @Range(min = 0) Optional<Integer> write,

        @Doc("MB written a second in a burst.") @Range(min = 0)
        Optional<Integer> writeBurstable)
        implements Checked {

    @Override
    public void check(Problems problems) {
        if (readBurstable.orElse(0) > 0 && read.orElse(0) == 0) {
            problems.add("readBurstable", "needs a limit to exceed; set read too", "read");
        }
        if (writeBurstable.orElse(0) > 0 && write.orElse(0) == 0) {
            problems.add("writeBurstable", "needs a limit to exceed; set write too", "write");
        }
    }

    static Optional<DiskSpeed> read(Options disk) {
        return Defaults.unless(new DiskSpeed(
                disk.number("iops_rd"),
                disk.number("iops_rd_max"),
                disk.number("iops_wr"),
                disk.number("iops_wr_max"),
                disk.number("mbps_rd"),
                disk.number("mbps_rd_max"),
                disk.number("mbps_wr"),
                disk.number("mbps_wr_max")));
    }

    void write(WantedValues disk) {
        disk.set("iops_rd", iopsRead, 0)
                .set("iops_rd_max", iopsReadBurstable, 0)
                .set("iops_wr", iopsWrite, 0)
                .set("iops_wr_max", iopsWriteBurstable, 0)
                .set("mbps_rd", read, 0)
                .set("mbps_rd_max", readBurstable, 0)
                .set("mbps_wr", write, 0)
                .set("mbps_wr_max", writeBurstable, 0);
    }
}
