package dev.purlin.proxmox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Environment;
import dev.purlin.kit.Redactor;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxSettings;
import dev.purlin.proxmox.client.Task;
import dev.purlin.simulator.Exchange;
import dev.purlin.simulator.Faults;
import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.LifecycleSuite;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.ProxmoxContract;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A Proxmox VE for one test: a fresh simulator, or the disposable host that {@code PURLIN_TEST_PROXMOX_ENDPOINT} and
 * {@code PURLIN_TEST_PROXMOX_PASSWORD} name. As a field with {@code RegisterExtension} it closes what the test started,
 * and holds each request and reply against Proxmox's description of its API.
 */
public final class Cluster implements AfterEachCallback, AutoCloseable {
    public final Outsider api;

    private final Optional<Simulator> simulator;
    private final Map<String, String> variables = new HashMap<>(Map.of("PURLIN_RETRY_TIMEOUT", "3s"));
    private final List<Plugin> started = new CopyOnWriteArrayList<>();
    private final String password;
    private Optional<Path> authorities = Optional.empty();
    private boolean strict = true;
    private final Set<Exchange> withInvalidValues = new HashSet<>();

    public Cluster(Simulator simulator) {
        this.simulator = Optional.of(simulator);
        this.api = simulator::call;
        this.password = Simulator.PASSWORD;
        try {
            authorities = Optional.of(Files.createTempDirectory("purlin-authorities"));
            Path certificate =
                    Files.writeString(authorities.get().resolve("simulator.pem"), simulator.certificatePem());
            variables.putAll(Map.of(
                    "PROXMOX_VE_ENDPOINT", simulator.endpoint(),
                    "PROXMOX_VE_API_TOKEN", Simulator.API_TOKEN,
                    "SSL_CERT_FILE", certificate.toString(),
                    "SSL_CERT_DIR", authorities.get().toString()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Cluster(String endpoint, String password) {
        this.simulator = Optional.empty();
        this.password = password;
        variables.putAll(Map.of(
                "PROXMOX_VE_ENDPOINT",
                endpoint,
                "PROXMOX_VE_USERNAME",
                Simulator.ROOT,
                "PROXMOX_VE_PASSWORD",
                password,
                "PROXMOX_VE_INSECURE",
                "true",
                "PURLIN_RETRY_TIMEOUT",
                "1m"));
        Proxmox client = client();
        this.api = (method, path, parameters) -> {
            Params params = Params.none();
            parameters.forEach(params::set);
            String[] steps = path.substring(1).split("/", -1);
            JsonNode data = client.at(steps[0])
                    .at((Object[]) Arrays.copyOfRange(steps, 1, steps.length))
                    .sendOnce(method, params);
            new Task(client, data).await(method + " " + path, Duration.ofMinutes(10));
            return data;
        };
    }

    /** The simulator, unless the variables name a host. */
    public static Cluster start() {
        var environment = new Environment(System.getenv());
        return environment
                .first("PURLIN_TEST_PROXMOX_ENDPOINT")
                .map(endpoint -> new Cluster(
                        endpoint,
                        environment
                                .first("PURLIN_TEST_PROXMOX_PASSWORD")
                                .orElseThrow(() -> new IllegalStateException(
                                        "set PURLIN_TEST_PROXMOX_PASSWORD to root's password"))))
                .orElseGet(() -> new Cluster(Simulator.start()));
    }

    /** On a real host, a test that needs this is skipped. */
    public Simulator simulator() {
        return simulator.orElseGet(() -> Assumptions.abort("skipped: this needs the simulator"));
    }

    public Faults faults() {
        return simulator().faults();
    }

    /** The provider's requests that could change something, oldest first. */
    public List<Exchange> writes() {
        return simulator().exchanges().stream().filter(Exchange::isWrite).toList();
    }

    public Exchange lastWrite() {
        List<Exchange> writes = writes();
        return writes.get(writes.size() - 1);
    }

    /** The provider's requests whose method and path match these regular expressions. */
    public List<Exchange> requests(String methods, String paths) {
        return simulator().exchanges().stream()
                .filter(sent -> sent.method().matches(methods) && sent.path().matches(paths))
                .toList();
    }

    /** Sets a variable for the runs started from here on; an empty value unsets it. */
    public Cluster with(String variable, String value) {
        variables.put(variable, value);
        return this;
    }

    /** These requests may carry values that the description forbids, but must still be for calls that it has. */
    void allowInvalidValues(Runnable requests) {
        int before = simulator().exchanges().size();
        requests.run();
        simulator().exchanges().stream().skip(before).forEach(withInvalidValues::add);
    }

    /** For a test that sends, on purpose, what the API's description forbids. */
    public void allowInvalidRequests() {
        strict = false;
    }

    /** A new run of the provider, with a token of root's. */
    public Plugin plugin() {
        return plugin("{}");
    }

    /** A new run of the provider; the settings win over the endpoint and the token. */
    public Plugin plugin(String settings) {
        return plugin(settings, Map.of());
    }

    /** A new run of the provider, logged in as {@code root@pam} with a password, as root-only calls demand. */
    public Plugin pluginAsRoot() {
        return pluginAs(Simulator.ROOT, password, "{}");
    }

    public Plugin pluginAs(String user, String password, String settings) {
        return plugin(
                settings,
                Map.of("PROXMOX_VE_API_TOKEN", "", "PROXMOX_VE_USERNAME", user, "PROXMOX_VE_PASSWORD", password));
    }

    /** A new run of the provider as a user who has just these privileges, on every path. */
    public Plugin pluginAllowed(String... privileges) {
        String name = LifecycleSuite.unique();
        String secret = UUID.randomUUID().toString();
        api.call("POST", "/access/roles", Map.of("roleid", name, "privs", String.join(",", privileges)));
        api.call("POST", "/access/users", Map.of("userid", name + "@pve", "password", secret));
        api.call("PUT", "/access/acl", Map.of("path", "/", "roles", name, "users", name + "@pve"));
        return pluginAs(name + "@pve", secret, "{}");
    }

    private Plugin plugin(String settings, Map<String, String> overrides) {
        var environment = new HashMap<>(variables);
        environment.putAll(overrides);
        Plugin plugin = Plugin.start(new ProxmoxProvider(), settings, environment);
        started.add(plugin);
        return plugin;
    }

    /** The provider's client alone. */
    public Proxmox client() {
        return new Proxmox(
                Records.bind(ProxmoxSettings.class, Value.empty()),
                new Environment(Map.copyOf(variables)),
                new Redactor());
    }

    @Override
    public void afterEach(ExtensionContext context) {
        close();
    }

    @Override
    public void close() {
        started.forEach(Plugin::close);
        simulator.ifPresent(Simulator::close);
        authorities.ifPresent(Tools::deleteTree);
        if (strict && simulator.isPresent()) {
            ProxmoxContract.find()
                    .ifPresent(contract -> assertThat(departures(contract))
                            .as("departures from Proxmox's description of its API")
                            .isEmpty());
        }
    }

    private Stream<String> departures(ProxmoxContract contract) {
        return simulator().exchanges().stream()
                .flatMap(sent ->
                        contract
                                .exchange(sent.method(), sent.path(), sent.parameters(), sent.status(), sent.reply())
                                .stream()
                                .filter(departure ->
                                        !withInvalidValues.contains(sent) || departure.endsWith("no such operation")))
                .distinct();
    }
}
