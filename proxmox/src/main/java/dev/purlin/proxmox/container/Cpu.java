package dev.purlin.proxmox.container;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.client.Param;
import java.util.Optional;

record Cpu(
        @Doc("The architecture of the system inside.")
        @Default("amd64")
        @OneOf({"amd64", "arm64", "armhf", "i386", "riscv32", "riscv64"})
        @Param("arch")
        @Shared
        String architecture,

        @Doc("The number of cores that it sees.") @Default("1") @Range(min = 1, max = 8192) @Shared
        int cores,

        @Doc("The most processor time that it may use, in cores; 0 sets no limit.")
        @Default("0")
        @Range(min = 0, max = 8192)
        @Param("cpulimit")
        @Shared
        double limit,

        @Doc("Its weight against other guests when processors are scarce.")
        @Computed(optional = true)
        @Range(min = 1, max = 500_000)
        @Param("cpuunits")
        @Shared
        Optional<Integer> units)
        implements Checked {
    @Override
    public void check(Problems problems) {
        if (units.orElse(0) > 10_000) {
            problems.warn("units", "is cut to 10000 by a node with cgroup v2, and then shows as a change in every run");
        }
    }
}
