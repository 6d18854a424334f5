package dev.purlin.consul;

import dev.purlin.consul.standin.StandIn;
import dev.purlin.testkit.Api;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Relay;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A Consul for one test, behind a relay that records the provider's requests and can inject faults. As a field with
 * {@code RegisterExtension} it closes the plugins that the test started.
 */
public final class Cluster implements AfterEachCallback, AutoCloseable {
    private static ConsulServer shared;

    public final Relay relay;
    /** The server's API below {@code /v1/}, as an outsider with the root token. */
    public final Api api;

    private final List<AutoCloseable> started = new CopyOnWriteArrayList<>();

    /** Stands before the server at this address, which takes the root token. */
    public Cluster(String address) {
        relay = Relay.to(address);
        api = new Api(address + "/v1/", Map.of("X-Consul-Token", ConsulServer.ROOT_TOKEN));
        started.add(relay);
    }

    /** The real Consul that tests share. They keep apart by using {@link LifecycleSuite#unique} names. */
    public static Cluster real() {
        return new Cluster(server().address());
    }

    public static Cluster of(StandIn standIn) {
        var server = new Relay(standIn);
        var cluster = new Cluster(server.address());
        cluster.started.add(server);
        return cluster;
    }

    public static synchronized ConsulServer server() {
        if (shared == null) {
            shared = ConsulServer.start("{}");
        }
        return shared;
    }

    /** A new run of the provider, with the root token. */
    public Plugin plugin() {
        return plugin("{}");
    }

    /** A new run of the provider; the settings win over the relay's address and the root token. */
    public Plugin plugin(String settings) {
        return plugin(settings, Map.of());
    }

    public Plugin plugin(String settings, Map<String, String> variables) {
        var environment = new HashMap<>(Map.of(
                "CONSUL_HTTP_ADDR",
                relay.address(),
                "CONSUL_HTTP_TOKEN",
                ConsulServer.ROOT_TOKEN,
                "PURLIN_RETRY_TIMEOUT",
                "3s"));
        environment.putAll(variables);
        Plugin plugin = Plugin.start(new ConsulProvider(), settings, environment);
        started.add(plugin);
        return plugin;
    }

    /** A new run of the provider with a token of the real Consul that has only these rules. */
    public Plugin pluginAllowed(String rules) {
        return plugin("{token: '" + server().token(rules).path("SecretID").asText() + "'}");
    }

    @Override
    public void afterEach(ExtensionContext context) {
        close();
    }

    @Override
    public void close() {
        for (AutoCloseable resource : started) {
            try {
                resource.close();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
