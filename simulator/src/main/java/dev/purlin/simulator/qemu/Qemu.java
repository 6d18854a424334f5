package dev.purlin.simulator.qemu;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.guest.GuestControls;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The QEMU that every node has: its version, machine types and CPU models. */
final class Qemu {
    static final String VERSION = "10.0.13";
    /** The newest machine version, with Proxmox's own revision of it. */
    static final String MACHINE = "10.0+pve1";

    private static final int NEWEST = 1000;
    private static final Map<String, Integer> REVISIONS = Map.of("4.1", 2, "9.2", 1, "10.0", 1);
    private static final Pattern VERSIONED =
            Pattern.compile(".*-((\\d{1,6})\\.(\\d{1,2}))[\\d.]*(?:\\+pve(\\d{1,6}))?(\\.pxe)?");
    private static final Pattern CPU_MODELS = Pattern.compile(String.join("|", Json.split("""
            host max kvm(32|64) qemu(32|64) x86-64-v(2|2-AES|3|4) 486 pentium[23]? core2?duo Conroe Penryn KnightsMill
            (Nehalem|Westmere|SandyBridge|IvyBridge)(-IBRS)? (Haswell|Broadwell)(-noTSX)?(-IBRS)?
            Skylake-(Client|Server)(-IBRS|-noTSX-IBRS|-v4)? Skylake-Server-v5 Cascadelake-Server(-noTSX|-v[245])?
            Cooperlake(-v2)? Icelake-(Client|Server)(-noTSX)? Icelake-Server-v[3-7] SapphireRapids(-v[2-4])?
            (GraniteRapids|SierraForest)(-v[23])? ClearwaterForest athlon phenom Opteron_G[1-5] EPYC(-IBPB|-v[3-5])?
            EPYC-Rome(-v[2-5])? EPYC-Milan(-v[23])? EPYC-Genoa(-v2)? EPYC-Turin a64fx cortex-a(35|53|55|57|710|72|76)
            neoverse-(n1|n2|v1)
            """)));

    private static final List<String> CPU_FLAGS = Json.split(
            "aes amd-no-ssb amd-ssbd hv-evmcs hv-tlbflush ibpb md-clear nested-virt pcid pdpe1gb spec-ctrl ssbd virt-ssbd");

    private Qemu() {}

    /** Fails unless the value of {@code cpu} names a model that exists, and flags that a machine may set. */
    static void checkCpu(Cluster cluster, JsonNode cpu) {
        String model = cpu.path("cputype").asText();
        String custom = model.replaceFirst("^custom-", "");
        refuseCpuIf(model.isEmpty(), "CPU is missing cputype");
        refuseCpuIf(
                !custom.equals(model) && !cluster.part(GuestControls.class).hasCpuModel(custom),
                "Custom cputype '" + custom + "' not found");
        refuseCpuIf(
                custom.equals(model) && !CPU_MODELS.matcher(model).matches(),
                "Built-in cputype '" + model + "' is not defined (missing 'custom-' prefix?)");
        refuseCpuIf(
                !Json.list(cpu.path("flags")).stream().allMatch(flag -> CPU_FLAGS.contains(flag.substring(1))),
                "VM-specific CPU flags must be a subset of: " + String.join(", ", CPU_FLAGS));
    }

    private static void refuseCpuIf(boolean condition, String fault) {
        ApiError.refuseIf(condition, "cpu", "invalid format - " + fault + "\n");
    }

    /** Fails if the machine type is newer than what is installed. */
    static void checkMachine(String type, String node) {
        Matcher version = VERSIONED.matcher(type);
        if (!version.matches()) {
            return;
        }
        String named = version.group(4) == null ? type.replaceFirst("(\\.pxe)?$", "+pve0$1") : type;
        String tooOld = " is too old to run machine type '" + named + "', please upgrade node '" + node + "'";
        ApiError.failIf(
                Integer.parseInt(version.group(2)) * 100 + Integer.parseInt(version.group(3)) > NEWEST,
                "Installed QEMU version '" + VERSION + "'" + tooOld);
        int revision = REVISIONS.getOrDefault(version.group(1), 0);
        ApiError.failIf(
                version.group(4) != null && Integer.parseInt(version.group(4)) > revision,
                "Installed qemu-server (max feature level for " + version.group(1) + " is pve" + revision + ")"
                        + tooOld);
    }
}
