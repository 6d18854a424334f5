package dev.purlin.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Json;
import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.Launched;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * {@code Training FOLDER}: puts each plugin in {@code FOLDER/bin} through real work, so that the JVM writes the classes
 * that a run needs into an archive that later launches map instead of loading.
 */
public final class Training {
    private Training() {}

    public static void main(String[] arguments) throws IOException {
        Path home = Path.of(arguments[0]).toRealPath();
        try (ConsulServer consul = ConsulServer.start("{}")) {
            train(
                    home.resolve("bin/pulumi-resource-consul"),
                    home.resolve("lib"),
                    Workload.variables(consul.address()),
                    plugin -> {
                        // The missing slash draws a warning, which loads the client for the engine's log.
                        cycle(
                                plugin,
                                Workload.KEY_PREFIX,
                                "{pathPrefix: 'a', subkeys: {a: '%s', b: {$secret: 'hush'}}}");
                        cycle(plugin, "consul:index/keys:Keys", "{keys: [{path: 'b', value: '%s', delete: true}]}");

                        cycle(plugin, "consul:index/aclRole:AclRole", "{description: '%s'}");
                        cycle(plugin, "consul:index/aclToken:AclToken", "{description: '%s'}");
                        cycle(
                                plugin,
                                "consul:index/aclPolicy:AclPolicy",
                                "{rules: 'key \"%s\" { policy = \"read\" }'}");

                        plugin.resource(Workload.KEY_PREFIX)
                                .up(Records.toValue(Map.of("pathPrefix", "many/", "subkeys", Workload.keys(500))));
                        plugin.invoke("consul:index/getKeys:getKeys", "{keys: [{name: 'a', path: 'a'}]}");
                    });
            command(home, Workload.variables(consul.address()));
        }
        try (Simulator simulator = Simulator.start()) {
            train(
                    home.resolve("bin/pulumi-resource-proxmoxve"),
                    home.resolve("lib"),
                    Workload.variables(simulator),
                    plugin -> {
                        cycle(
                                plugin,
                                "proxmoxve:index/hosts:Hosts",
                                "{nodeName: 'pve1', entry: [{address: '192.0.2.1', hostnames: ['%s']}]}");
                        cycle(plugin, Workload.VM, Workload.MACHINE);

                        plugin.invoke("proxmoxve:index/getHosts:getHosts", "{nodeName: 'pve1'}");
                    });
        }
    }

    /** {@code purlin drift}, on a state that lacks most of what the server has. A script stands in for Pulumi. */
    private static void command(Path home, Map<String, String> variables) throws IOException {
        String state = Json.text(Props.json("""
     {deployment: {resources: [{urn: 'a::default', type: 'pulumi:providers:consul'},
       {urn: 'a::keys', type: '%s', id: 'many/', provider: 'a::default::1', inputs: {pathPrefix: 'many/'}, outputs: {pathPrefix: 'many/'}}]}}
     """.formatted(Workload.KEY_PREFIX)));
        Path pulumi = Files.writeString(Files.createTempFile(home, "pulumi", ""), "#!/bin/sh\necho '" + state + "'\n");
        assertThat(pulumi.toFile().setExecutable(true)).isTrue();
        var builder = new ProcessBuilder(home.resolve("bin/purlin").toString(), "drift").redirectErrorStream(true);
        builder.environment().keySet().retainAll(Set.of("PATH", "JAVA_HOME"));
        builder.environment().putAll(variables);
        builder.environment().putAll(Map.of("PURLIN_TRAINING", "true", "PULUMI", pulumi.toString()));
        Process purlin = builder.start();
        String said = new String(purlin.getInputStream().readAllBytes(), UTF_8);
        purlin.onExit().join();
        Files.delete(pulumi);
        assertThat(said).contains("unmanaged");
    }

    private static void cycle(Plugin plugin, String token, String inputs) {
        Managed resource = plugin.resource(token);
        for (String value : List.of("one", "two")) {
            resource.preview(inputs.formatted(value));
            resource.up(inputs.formatted(value));
        }
        resource.refresh();
        resource.destroy();
    }

    static void train(Path launcher, Path lib, Map<String, String> variables, Consumer<Plugin> work)
            throws IOException {
        Path archive = lib.resolve(launcher.getFileName() + ".cache");
        Files.deleteIfExists(archive);
        var training = new HashMap<>(variables);
        training.put("PURLIN_TRAINING", "true");
        try (Launched launched = Launched.start(launcher, training)) {
            work.accept(launched.plugin().configure("{}"));
        }
        if (!Files.exists(archive)) {
            System.err.println(
                    "This JVM wrote no class archive, so " + launcher.getFileName() + " will start more slowly.");
        }
    }
}
