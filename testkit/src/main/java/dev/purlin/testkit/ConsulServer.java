package dev.purlin.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.value.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/** A real Consul agent on free loopback ports, with ACLs on and everything denied by default. */
public final class ConsulServer implements AutoCloseable {
    public static final String ROOT_TOKEN = "0b5e55ed-0000-4000-8000-00000000c0de";

    private final Path folder;
    private final int[] ports = Tools.freePorts(6);
    private final ProcessBuilder builder;
    private Process process;

    /**
     * Starts an agent without waiting for it. By default it is a lone server that keeps its data in memory.
     *
     * @param overrides configuration in relaxed JSON, which wins over the defaults
     * @param onDisk whether Raft writes to disk, as in production
     */
    public ConsulServer(String overrides, boolean onDisk) {
        try {
            folder = Files.createTempDirectory("consul");
            String defaults = """
                    {server: true, datacenter: 'dc1', primary_datacenter: 'dc1', node_name: 'server-%d',
                     bind_addr: '127.0.0.1', client_addr: '127.0.0.1', log_level: 'warn', data_dir: %s,
                     disable_update_check: true, connect: {enabled: true}, performance: {raft_multiplier: 1},
                     ports: {http: %d, server: %d, serf_lan: %d, serf_wan: %d, dns: -1, grpc: -1%s},
                     acl: {enabled: true, default_policy: 'deny', tokens: {%s: '%s', agent: '%s'}}}
                    """.formatted(
                            ports[0],
                            Props.quote(folder.resolve("data").toString()),
                            ports[0],
                            ports[1],
                            ports[2],
                            ports[3],
                            // Unless told otherwise, every server would take port 8503.
                            ConsulVersion.installed().isAtLeast("1.14") ? ", grpc_tls: " + ports[5] : "",
                            ConsulVersion.installed().isAtLeast("1.11") ? "initial_management" : "master",
                            ROOT_TOKEN,
                            ROOT_TOKEN);
            Files.write(folder.resolve("1.json"), Json.bytes(Props.json(defaults)));
            Files.write(
                    folder.resolve("2.json"), Json.bytes(Props.json(overrides.replace("$HTTPS_PORT", "" + ports[4]))));
            var command =
                    new ArrayList<>(List.of(Tools.program("consul").toString(), "agent", "-config-dir=" + folder));
            if (!onDisk) {
                command.add("-dev");
            }
            builder = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(folder.resolve("log").toFile());
            builder.environment().put("CHECKPOINT_DISABLE", "1");
            process = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    /** A lone server, ready for use. {@code $HTTPS_PORT} in the overrides stands for a free port. */
    public static ConsulServer start(String overrides) {
        return new ConsulServer(overrides, false).ready();
    }

    /** Servers of one cluster whose ACLs nobody has bootstrapped, once they have a leader. Their gossip has this key. */
    public static List<ConsulServer> empty(int count, String gossipKey) {
        var servers = new ArrayList<ConsulServer>();
        String first = ConsulVersion.installed().isAtLeast("1.11") ? "initial_management" : "master";
        while (servers.size() < count) {
            String others = servers.stream()
                    .map(server -> "'127.0.0.1:" + server.lanPort() + "'")
                    .collect(Collectors.joining(", "));
            servers.add(new ConsulServer(
                    "{bootstrap_expect: %d, encrypt: '%s', retry_join: [%s], retry_interval: '200ms', acl: {enable_token_persistence: true, tokens: {%s: '', agent: ''}}}"
                            .formatted(count, gossipKey, others, first),
                    true));
        }
        servers.forEach(server -> Tools.await("a leader", () -> {
            try {
                return new Api(server.address() + "/v1/", Map.of())
                        .get("status/leader")
                        .asText()
                        .contains(":");
            } catch (UncheckedIOException notYet) {
                return false;
            }
        }));
        return servers;
    }

    /** Waits until there is a leader that knows the root token and has this agent in its catalog. */
    public ConsulServer ready() {
        Tools.await("Consul", () -> {
            try {
                if (!process.isAlive()) {
                    throw new IllegalStateException("Consul stopped:\n" + Files.readString(folder.resolve("log")));
                }
                return api().status("acl/token/self") == 200
                        && !api().get("catalog/nodes").isEmpty();
            } catch (IOException | UncheckedIOException notYet) {
                return false;
            }
        });
        return this;
    }

    public String address() {
        return "http://127.0.0.1:" + ports[0];
    }

    public int httpsPort() {
        return ports[4];
    }

    public int lanPort() {
        return ports[2];
    }

    public int wanPort() {
        return ports[3];
    }

    /** The API below {@code /v1/}, as the root. */
    public Api api() {
        return new Api(address() + "/v1/", Map.of("X-Consul-Token", ROOT_TOKEN));
    }

    /** Makes a token with these rules and returns it, with its {@code AccessorID} and {@code SecretID}. */
    public JsonNode token(String rules) {
        String name = "rules-" + UUID.randomUUID();
        api().put("acl/policy", "{Name: '" + name + "', Rules: " + Props.quote(rules) + "}");
        return api().put("acl/token", "{Policies: [{Name: '" + name + "'}]}");
    }

    /** Kills the agent, does something meanwhile, and starts it again on the data that it has on disk. */
    public synchronized void restart(Runnable meanwhile) throws IOException {
        process.destroyForcibly().onExit().join();
        meanwhile.run();
        process = builder.start();
        ready();
    }

    /** Kills the agent and removes its data. */
    @Override
    public synchronized void close() {
        process.destroyForcibly().onExit().join();
        if (Files.exists(folder)) {
            Tools.deleteTree(folder);
        }
    }
}
