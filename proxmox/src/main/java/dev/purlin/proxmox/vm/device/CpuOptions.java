package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Exact;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Options;
import dev.purlin.proxmox.vm.config.Settings;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The processors, with Proxmox's defaults for what is unset. */
@Exact
public record CpuOptions(
        @Doc(AFFINITY) @Shared Optional<String> affinity,

        @Doc(ARCHITECTURE) @Shared @OneOf({"x86_64", "aarch64"})
        Optional<String> architecture,

        @Doc("The cores in each socket.") @Shared @Range(min = 1, max = 1024)
        Optional<Integer> cores,

        @Doc(FLAGS) @Shared @As(Forms.CpuFlag.class) Set<String> flags,
        @Doc(LIMIT) @Shared @Range(min = 0, max = 128) Optional<Double> limit,
        @Doc(NUMA) @Shared Optional<Boolean> numa,

        @Doc("The number of sockets.") @Shared @Range(min = 1, max = 16)
        Optional<Integer> sockets,

        @Doc(TYPE) @Shared @As(PropertyString.Part.class) Optional<String> type,
        @Doc(UNITS) @Shared @Range(min = 1, max = 262_144) Optional<Integer> units,

        @Doc("How many virtual CPUs are plugged in; by default all.") @Shared @Range(min = 1, max = 1024)
        Optional<Integer> vcpus) {
    static final String AFFINITY = "The host's cores that run the VM, such as `0-3,8`; only `root@pam` may set it.";
    static final String ARCHITECTURE = "The architecture to emulate; only `root@pam` may set it.";
    static final String FLAGS = "Features to add or take away, such as `+aes` or `-pcid`.";
    static final String LIMIT = "The most CPU time that the VM gets, in host CPUs; zero is no limit.";
    static final String NUMA = "Shows the guest a NUMA topology.";
    static final String TYPE = "The CPU model, such as `host` or `x86-64-v2-AES`.";
    static final String UNITS = "The VM's weight when guests compete for CPU time.";

    public static CpuOptions read(Config config) {
        Options model = config.options("cpu");
        return new CpuOptions(
                config.text("affinity"),
                config.text("arch"),
                config.number("cores"),
                new LinkedHashSet<>(model.list("flags")),
                config.decimal("cpulimit"),
                config.flag("numa"),
                config.number("sockets"),
                model.text("cputype"),
                config.number("cpuunits"),
                config.number("vcpus"));
    }

    public void write(Settings out) {
        out.set("affinity", affinity)
                .set("arch", architecture)
                .set("cores", cores)
                .set("cpulimit", limit)
                .set("numa", numa)
                .set("sockets", sockets)
                .set("cpuunits", units)
                .set("vcpus", vcpus);
        out.device("cpu").set("cputype", type).set("flags", String.join(";", new TreeSet<>(flags)));
    }
}
