package dev.purlin.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.Tools;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The keys that every side writes, and the server that they write to. */
record Workload(ConsulServer consul, int rounds) {
    static final String KEY_PREFIX = "consul:index/keyPrefix:KeyPrefix";
    static final String VM = "proxmoxve:index/vmLegacy:VmLegacy";
    static final String MACHINE =
            "{nodeName: 'pve1', name: '%s', networkDevices: [{bridge: 'vmbr0'}], disks: [{interface: 'scsi0', size: 1}]}";

    /** For a set-up that is not measured: the engine otherwise writes the whole state after every step. */
    static final Map<String, String> UNSAVED = Map.of("PULUMI_EXPERIMENTAL", "true", "PULUMI_SKIP_CHECKPOINTS", "true");

    /** An object with an entry for each number, in relaxed JSON. */
    static String each(int count, String entry) {
        return IntStream.range(0, count).mapToObj(entry::formatted).collect(Collectors.joining(", ", "{", "}"));
    }

    /** Keys with values of 100 bytes. */
    static Map<String, String> keys(int count) {
        var keys = new TreeMap<String, String>();
        IntStream.range(0, count).forEach(i -> keys.put("key%06d".formatted(i), "%0100d".formatted(i)));
        return keys;
    }

    static Map<String, String> variables(String address) {
        return Map.of("CONSUL_HTTP_ADDR", address, "CONSUL_HTTP_TOKEN", ConsulServer.ROOT_TOKEN);
    }

    static Map<String, String> variables(Simulator simulator) {
        return Map.of(
                "PROXMOX_VE_ENDPOINT",
                simulator.endpoint(),
                "PROXMOX_VE_USERNAME",
                Simulator.ROOT,
                "PROXMOX_VE_PASSWORD",
                Simulator.PASSWORD,
                "PROXMOX_VE_INSECURE",
                "true");
    }

    /** Enough to configure either plugin, which calls no server. */
    Map<String, String> variablesOfBoth() {
        var variables = new HashMap<>(variables(consul.address()));
        variables.put("PROXMOX_VE_ENDPOINT", "https://127.0.0.1:1/");
        variables.put("PROXMOX_VE_API_TOKEN", "root@pam!bench=00000000-0000-4000-8000-000000000000");
        return variables;
    }

    static Path command(String name) {
        return Tools.root().resolve("bin").resolve(name);
    }

    /** What {@code make release} has laid out. */
    static Path release() {
        return Tools.root().resolve("target/release");
    }

    /** Fails unless the keys arrived, so that no side can be fast by doing nothing. */
    void expect(String prefix, int count) {
        assertThat(consul.api().get("kv/" + prefix + "?keys").size()).isEqualTo(count);
    }

    void clear(String prefix) {
        consul.api().delete("kv/" + prefix + "?recurse");
    }
}
