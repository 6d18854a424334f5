package dev.purlin.simulator.qemu;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.guest.GuestControls;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The QEMU that every node has: its version, machine types and CPU models. */
final class Qemu {
    static final String VERSION = "10.0.13";
    /** The newest machine version, with Proxmox's own revision of it. */
    static final String MACHINE = "10.0+pve1";

    private static final String CAPABILITIES = "/nodes/{node}/capabilities/qemu/";
    private static final int NEWEST = 1000;
    private static final Map<String, Integer> REVISIONS = Map.of("4.1", 2, "9.2", 1, "10.0", 1);
    private static final Pattern VERSIONED =
            Pattern.compile(".*-((\\d{1,6})\\.(\\d{1,2}))[\\d.]*(?:\\+pve(\\d{1,6}))?(\\.pxe)?");
    private static final List<String> CPU_MODELS = Json.split("""
            host max kvm32 kvm64 qemu32 qemu64 x86-64-v2 x86-64-v2-AES x86-64-v3 x86-64-v4 486 pentium pentium2
            pentium3 coreduo core2duo Conroe Penryn KnightsMill Nehalem Nehalem-IBRS Westmere Westmere-IBRS
            SandyBridge SandyBridge-IBRS IvyBridge IvyBridge-IBRS Haswell Haswell-IBRS Haswell-noTSX
            Haswell-noTSX-IBRS Broadwell Broadwell-IBRS Broadwell-noTSX Broadwell-noTSX-IBRS Skylake-Client
            Skylake-Client-IBRS Skylake-Client-noTSX-IBRS Skylake-Client-v4 Skylake-Server Skylake-Server-IBRS
            Skylake-Server-noTSX-IBRS Skylake-Server-v4 Skylake-Server-v5 Cascadelake-Server Cascadelake-Server-noTSX
            Cascadelake-Server-v2 Cascadelake-Server-v4 Cascadelake-Server-v5 Cooperlake Cooperlake-v2 Icelake-Client
            Icelake-Client-noTSX Icelake-Server Icelake-Server-noTSX Icelake-Server-v3 Icelake-Server-v4
            Icelake-Server-v5 Icelake-Server-v6 Icelake-Server-v7 SapphireRapids SapphireRapids-v2 SapphireRapids-v3
            SapphireRapids-v4 GraniteRapids GraniteRapids-v2 GraniteRapids-v3 SierraForest SierraForest-v2
            SierraForest-v3 ClearwaterForest athlon phenom Opteron_G1 Opteron_G2 Opteron_G3 Opteron_G4 Opteron_G5 EPYC
            EPYC-IBPB EPYC-v3 EPYC-v4 EPYC-v5 EPYC-Rome EPYC-Rome-v2 EPYC-Rome-v3 EPYC-Rome-v4 EPYC-Rome-v5 EPYC-Milan
            EPYC-Milan-v2 EPYC-Milan-v3 EPYC-Genoa EPYC-Genoa-v2 EPYC-Turin a64fx cortex-a35 cortex-a53 cortex-a55
            cortex-a57 cortex-a710 cortex-a72 cortex-a76 neoverse-n1 neoverse-n2 neoverse-v1
            """);

    private static final List<String> CPU_FLAGS = Json.split(
            "aes amd-no-ssb amd-ssbd hv-evmcs hv-tlbflush ibpb md-clear nested-virt pcid pdpe1gb spec-ctrl ssbd virt-ssbd");

    private Qemu() {}

    static void register(Routes routes, Cluster cluster) {
        routes.get(CAPABILITIES + "cpu")
                .anyUser()
                .takes("arch:x86_64|aarch64")
                .returns(call -> Stream.concat(
                                CPU_MODELS.stream()
                                        .filter(model -> model.equals("host")
                                                || model.equals("max")
                                                || model.matches("a64fx|cortex.*|neoverse.*")
                                                        == call.text("arch").equals("aarch64")),
                                cluster.part(GuestControls.class)
                                        .cpuModels()
                                        .filter(name -> call.can("/nodes", "Sys.Audit")
                                                || call.can(
                                                        "/mapping/cpu/" + name,
                                                        "Mapping.Audit",
                                                        "Mapping.Use",
                                                        "Mapping.Modify"))
                                        .map(name -> "custom-" + name))
                        .map(model -> Json.object(
                                "name", model, "custom", model.startsWith("custom-"), "vendor", "default")));
        routes.get(CAPABILITIES + "machines")
                .anyUser()
                .takes("arch:x86_64|aarch64")
                .returns(call -> Stream.of(MACHINE, "10.0", "9.2+pve1", "9.2", "9.1", "9.0", "8.2", "8.1", "8.0")
                        .flatMap(version -> Stream.of("i440fx", "q35")
                                .map(type -> Json.object(
                                        "id", "pc-" + type + "-" + version, "type", type, "version", version))));
    }

    /** Fails unless the value of {@code cpu} names a model that exists, and flags that a machine may set. */
    static void checkCpu(Cluster cluster, JsonNode cpu) {
        String model = cpu.path("cputype").asText();
        String custom = model.replaceFirst("^custom-", "");
        refuseCpuIf(model.isEmpty(), "CPU is missing cputype");
        refuseCpuIf(
                !custom.equals(model) && !cluster.part(GuestControls.class).hasCpuModel(custom),
                "Custom cputype '" + custom + "' not found");
        refuseCpuIf(
                custom.equals(model) && !CPU_MODELS.contains(model),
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
