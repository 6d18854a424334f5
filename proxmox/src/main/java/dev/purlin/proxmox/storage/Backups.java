package dev.purlin.proxmox.storage;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Exact;
import dev.purlin.kit.annotation.Range;
import dev.purlin.proxmox.client.Param;
import java.util.Optional;
import java.util.stream.Stream;

/** The retention of a storage's backups. */
record Backups(
        @Doc("Keeps every backup; it excludes the other limits.") @Param("prune-backups.keep-all")
        Optional<Boolean> keepAll,

        @Doc("How many of the newest backups to keep.") @Param("prune-backups.keep-last") @Range(min = 0)
        Optional<Integer> keepLast,

        @Doc("For how many hours to keep one backup each.") @Param("prune-backups.keep-hourly") @Range(min = 0)
        Optional<Integer> keepHourly,

        @Doc("For how many days to keep one backup each.") @Param("prune-backups.keep-daily") @Range(min = 0)
        Optional<Integer> keepDaily,

        @Doc("For how many weeks to keep one backup each.") @Param("prune-backups.keep-weekly") @Range(min = 0)
        Optional<Integer> keepWeekly,

        @Doc("For how many months to keep one backup each.") @Param("prune-backups.keep-monthly") @Range(min = 0)
        Optional<Integer> keepMonthly,

        @Doc("For how many years to keep one backup each.") @Param("prune-backups.keep-yearly") @Range(min = 0)
        Optional<Integer> keepYearly,

        @Doc("How many protected backups a guest may have; -1 means any number.") @Exact @Range(min = -1)
        Optional<Integer> maxProtectedBackups)
        implements Checked {

    @Override
    public void check(Problems problems) {
        boolean limited = Stream.of(keepLast, keepHourly, keepDaily, keepWeekly, keepMonthly, keepYearly)
                .anyMatch(limit -> limit.orElse(0) > 0);
        if (limited && keepAll.orElse(false)) {
            problems.add("keepAll", "cannot be combined with the other keep settings; remove it or them");
        }
    }
}
