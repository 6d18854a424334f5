package dev.purlin.proxmox.vm.device;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Shared;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.vm.config.Config;
import dev.purlin.proxmox.vm.config.Settings;
import java.util.Optional;
import java.util.Set;

/** The processors of a {@code VmLegacy}, which has defaults of its own. */
public record Cpu(
        @Doc(CpuOptions.AFFINITY) @Shared Optional<String> affinity,

        @Doc(CpuOptions.ARCHITECTURE) @OneOf({"x86_64", "aarch64"}) @Shared
        Optional<String> architecture,

        @Doc("The cores in each socket.") @Default("1") @Range(min = 1, max = 2304) @Shared
        int cores,

        @Doc(CpuOptions.FLAGS) @As(Forms.CpuFlag.class) @Shared
        Set<String> flags,

        @Doc("How many virtual CPUs are plugged in; by default all.") @Range(min = 0, max = 2304) @Shared
        Optional<Integer> hotplugged,

        @Doc(CpuOptions.LIMIT) @Range(min = 0, max = 128) @Shared
        Optional<Double> limit,

        @Doc(CpuOptions.NUMA) @Default("false") @Shared boolean numa,

        @Doc("The number of sockets.") @Default("1") @Range(min = 1, max = 16) @Shared
        int sockets,

        @Doc(CpuOptions.TYPE) @Default("qemu64") @As(PropertyString.Part.class) @Shared
        String type,

        @Doc(CpuOptions.UNITS) @Computed(optional = true) @Range(min = 1, max = 262_144) @Shared
        Optional<Integer> units) {

    public static Cpu read(Config config) {
        CpuOptions cpu = CpuOptions.read(config);
        return new Cpu(
                cpu.affinity(),
                cpu.architecture(),
                cpu.cores().orElse(1),
                cpu.flags(),
                cpu.vcpus(),
                cpu.limit(),
                cpu.numa().orElse(false),
                cpu.sockets().orElse(1),
                cpu.type().orElse("kvm64"),
                cpu.units());
    }

    /** Without an inherited count of virtual CPUs that is more than the processors that are declared. */
    public Cpu narrowedTo(Optional<Cpu> given) {
        boolean outgrown = given.flatMap(Cpu::hotplugged).isEmpty() && hotplugged.orElse(0) > cores * sockets;
        return outgrown ? Records.with(this, "hotplugged", Optional.empty()) : this;
    }

    public void write(Settings out) {
        new CpuOptions(
                        affinity,
                        architecture,
                        Optional.of(cores),
                        flags,
                        limit.filter(cpus -> cpus > 0),
                        Optional.of(numa).filter(on -> on),
                        Optional.of(sockets),
                        Optional.of(type),
                        units.filter(weight -> weight > 0),
                        hotplugged.filter(cpus -> cpus > 0))
                .write(out);
    }
}
