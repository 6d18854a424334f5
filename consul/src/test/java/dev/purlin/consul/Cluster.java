package dev.purlin.consul;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.purlin.consul.standin.AsCurrent;
import dev.purlin.consul.standin.StandIn;
import dev.purlin.testkit.Api;
import dev.purlin.testkit.ConsulContract;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.ConsulVersion;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Relay;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A Consul for one test, behind a relay that records the provider's requests and can inject faults. As a field with
 * {@code RegisterExtension} it closes the plugins that the test started. Closing it fails if a request broke the {@link ConsulContract}.
 */
public final class Cluster implements AfterEachCallback, AutoCloseable {
    private static ConsulServer shared;

    public final Relay relay;
    /** The server's API below {@code /v1/}, as an outsider with the root token. */
    public final Api api;

    private final List<AutoCloseable> started = new CopyOnWriteArrayList<>();

    final boolean isStandIn;
    private final Set<String> breaches = new ConcurrentSkipListSet<>();
    private final Set<String> meant = ConcurrentHashMap.newKeySet();

    /** Stands before the real server at this address, which takes the root token. */
    public Cluster(String address) {
        this(
                address,
                Backend.now() == Backend.AS_CURRENT
                        ? new AsCurrent(Relay.forwarding(address))
                        : Relay.forwarding(address));
    }

    private Cluster(String address, Function<Relay.Asked, Relay.Answer> backend) {
        isStandIn = backend instanceof StandIn;
        relay = new Relay(request -> {
            holdToContract(request);
            return backend.apply(request);
        });
        api = new Api(address + "/v1/", Map.of("X-Consul-Token", ConsulServer.ROOT_TOKEN), this::holdToContract);
        started.add(relay);
    }

    /** The real Consul that tests share. They keep apart by using {@link LifecycleSuite#unique} names. */
    public static Cluster real() {
        return new Cluster(server().address());
    }

    /** For a class that says {@link OnEachConsul#since} when: whichever of the two has its turn. */
    public static Cluster realOr(StandIn standIn) {
        return Backend.now() == Backend.STAND_IN ? of(standIn) : real();
    }

    /** The real Consul if it is this release or a later one, and otherwise the stand-in. */
    public static Cluster since(String release, StandIn standIn) {
        return ConsulVersion.installed().isAtLeast(release) ? real() : of(standIn);
    }

    /** The real Consul, behind what answers some calls in its place. */
    public static Cluster behind(Relay.Interceptor front) {
        Function<Relay.Asked, Relay.Answer> consul = Relay.forwarding(server().address());
        return new Cluster(server().address(), request -> front.answer(request, consul));
    }

    public static Cluster of(StandIn standIn) {
        var server = new Relay(standIn);
        var cluster = new Cluster(server.address(), standIn);
        cluster.started.add(server);
        return cluster;
    }

    /** Skips a test of what servers do before this release, unless the real Consul is one. */
    public static void assumeBefore(String release) {
        assumeFalse(ConsulVersion.installed().isAtLeast(release), "the installed Consul has what came with " + release);
    }

    /** Skips a test on the real Consul, which checks made-up values against other objects, or has no fixed timing. */
    public static void assumeStandIn() {
        assumeTrue(Backend.now() == Backend.STAND_IN, "it is for the stand-in");
    }

    /** The test sends this field, or uses this operation, although Consul has none such. */
    public void sendsUnknown(String path) {
        meant.add(path);
    }

    private void holdToContract(Relay.Asked request) {
        ConsulContract.find()
                .ifPresent(contract -> contract.faults(request).stream()
                        .filter(fault -> !meant.contains(fault.path()))
                        .forEach(fault -> breaches.add(request.method() + " " + request.path() + ": " + fault)));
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

    /** The same, for a test in which nothing is gained by waiting. */
    public Plugin hurriedPlugin() {
        Plugin plugin = plugin();
        plugin.clock.hurry();
        return plugin;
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
        assertThat(breaches)
                .as("request bodies that current Consul does not take")
                .isEmpty();
    }
}
