package dev.purlin.proxmox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.purlin.kit.Need;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.text.Redactor;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.LeastPrivileges;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxSettings;
import dev.purlin.proxmox.host.Facts;
import dev.purlin.proxmox.host.Host;
import dev.purlin.proxmox.host.Visit;
import dev.purlin.simulator.Exchange;
import dev.purlin.simulator.Faults;
import dev.purlin.simulator.Simulator;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.http.Certificates;
import dev.purlin.testkit.LifecycleSuite;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.ProxmoxContract;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/**
 * A Proxmox VE for one test: a fresh simulator, or under {@code make test-host} the host. As a field with
 * {@code RegisterExtension} it closes what the test started, removes from a host what the test made, and holds each
 * request and reply against Proxmox's description of its API.
 */
public final class Cluster implements AfterEachCallback, InvocationInterceptor, AutoCloseable {
    private static final String NEEDS_SIMULATOR = "needs the simulator";
    private static final Facts SIMULATED = new Facts(
            "",
            List.of("pve1", "pve2", "pve3"),
            Map.of(
                    "images",
                    "local-lvm",
                    "rootdir",
                    "local-lvm",
                    "iso",
                    "local",
                    "vztmpl",
                    "local",
                    "backup",
                    "local",
                    "import",
                    "local"),
            List.of("vmbr0"),
            0);
    private static final AtomicInteger GUESTS = new AtomicInteger();

    public final Outsider api;

    private final Optional<Simulator> simulator;
    private final Optional<Visit> visit;
    private final Facts facts;
    private final Map<String, String> variables = new HashMap<>();
    private final List<Plugin> started = new CopyOnWriteArrayList<>();
    private final Path authorities;
    private boolean strict = true;
    private final Set<Exchange> withInvalidValues = new HashSet<>();

    /** For a test that can run on no host; under {@code make test-host} it is skipped. */
    public Cluster(Simulator simulator) {
        if (Host.current().isPresent()) {
            simulator.close();
            abort(NEEDS_SIMULATOR);
        }
        this.simulator = Optional.of(simulator);
        this.visit = Optional.empty();
        this.facts = SIMULATED;
        this.api = simulator::call;
        this.authorities = reach(simulator.endpoint(), Simulator.API_TOKEN);
    }

    private Cluster(Visit visit) {
        this.simulator = Optional.empty();
        this.visit = Optional.of(visit);
        this.facts = visit.facts();
        this.api = visit::call;
        this.authorities = reach(visit.endpoint(), visit.token());
    }

    private Path reach(String endpoint, String token) {
        try {
            Path folder = Files.createTempDirectory("purlin-authorities");
            Path certificate = Files.writeString(folder.resolve("simulator.pem"), Certificates.SERVER);
            variables.putAll(Map.of(
                    "PROXMOX_VE_ENDPOINT", endpoint,
                    "PROXMOX_VE_API_TOKEN", token,
                    "PURLIN_RETRY_TIMEOUT", retryTimeout(),
                    "SSL_CERT_FILE", certificate.toString(),
                    "SSL_CERT_DIR", folder.toString()));
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The host under {@code make test-host}, and otherwise a simulator. */
    public static Cluster start() {
        return Host.current().map(host -> new Cluster(new Visit(host))).orElseGet(() -> new Cluster(Simulator.start()));
    }

    public boolean isHost() {
        return visit.isPresent();
    }

    /** On a host, a test that needs this is skipped. */
    public Simulator simulator() {
        return simulator.orElseGet(() -> abort(NEEDS_SIMULATOR));
    }

    /** Skips the test on a host, where it would do what the reason says. */
    public void notOnHost(String reason) {
        assumeFalse(isHost(), reason);
    }

    /** Skips the test on a host where the probe is false or is refused. The simulator must pass it. */
    public void needs(String what, BooleanSupplier probe) {
        boolean has;
        try {
            has = probe.getAsBoolean();
        } catch (ApiError refused) {
            has = false;
        }
        assumeTrue(has || !isHost(), "the host lacks " + what);
        assertThat(has).as("whether the simulator has %s", what).isTrue();
    }

    /** Skips the test on a host that has objects of its own in this list. */
    public void needsEmpty(String list) {
        assumeTrue(!isHost() || api.get(list).isEmpty(), "the host has objects of its own in " + list);
    }

    /** Where a test may listen so that a host reaches it. Without such a place, the test is skipped. */
    public static InetSocketAddress site() {
        String[] address = System.getenv().getOrDefault("PURLIN_TEST_SITE", "").split(":", -1);
        assumeTrue(
                address.length == 2,
                "needs PURLIN_TEST_SITE, an IPv4 address:port at which the node reaches this machine");
        return new InetSocketAddress(address[0], Integer.parseInt(address[1]));
    }

    public String node() {
        return node(1);
    }

    /** Counted from 1. What a host lacks gets a name all the same, and only a test or step that sends it is skipped. */
    public String node(int number) {
        return facts.nodes().stream().skip(number - 1).findFirst().orElseGet(() -> lacking(number + " nodes"));
    }

    /** A storage of the first node for content such as {@code images} or {@code iso}. */
    public String storage(String content) {
        return Optional.ofNullable(facts.storages().get(content)).orElseGet(() -> lacking("a storage for " + content));
    }

    public String bridge() {
        return facts.bridges().stream().findFirst().orElseGet(() -> lacking("a bridge"));
    }

    /** An ID that no guest has, and that no other test gets. */
    public int guestId() {
        return Math.max(facts.lastGuestId(), 20_000) + GUESTS.incrementAndGet();
    }

    private String lacking(String what) {
        return visit.orElseThrow(() -> new AssertionError("the simulator lacks " + what))
                .lacking(what);
    }

    Optional<Visit> visit() {
        return visit;
    }

    String retryTimeout() {
        return isHost() ? "20s" : "3s";
    }

    /** The provider's requests, oldest first. */
    public List<Exchange> exchanges() {
        return visit.map(Visit::exchanges).orElseGet(() -> simulator().exchanges());
    }

    public Faults faults() {
        return simulator().faults();
    }

    /** The provider's requests that could change something, oldest first. */
    public List<Exchange> writes() {
        return exchanges().stream().filter(Exchange::isWrite).toList();
    }

    public Exchange lastWrite() {
        List<Exchange> writes = writes();
        return writes.get(writes.size() - 1);
    }

    /** The provider's requests whose method and path match these regular expressions. */
    public List<Exchange> requests(String methods, String paths) {
        return exchanges().stream()
                .filter(sent -> sent.method().matches(methods) && sent.path().matches(paths))
                .toList();
    }

    /** The variables that a run gets. */
    public Map<String, String> variables() {
        return Map.copyOf(variables);
    }

    /** Sets a variable for the runs started from here on; an empty value unsets it. */
    public Cluster with(String variable, String value) {
        variables.put(variable, value);
        return this;
    }

    /** These requests may carry values that the description forbids, but must still be for calls that it has. */
    void allowInvalidValues(Runnable requests) {
        int before = exchanges().size();
        requests.run();
        exchanges().stream().skip(before).forEach(withInvalidValues::add);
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
        return pluginAs(Simulator.ROOT, visit.map(Visit::rootPassword).orElse(Simulator.PASSWORD), "{}");
    }

    public Plugin pluginAs(String user, String password, String settings) {
        return plugin(
                settings,
                Map.of("PROXMOX_VE_API_TOKEN", "", "PROXMOX_VE_USERNAME", user, "PROXMOX_VE_PASSWORD", password));
    }

    /** The narrowest grants for the privileges among these needs. */
    public static List<LeastPrivileges.Grant> least(List<Need> needs) {
        var least = new LeastPrivileges();
        needs.stream()
                .filter(Privilege.class::isInstance)
                .map(Privilege.class::cast)
                .forEach(least::add);
        return least.grants();
    }

    /** A new run of the provider as a user who has just these grants. */
    public Plugin pluginGranted(List<LeastPrivileges.Grant> grants, String settings) {
        notOnHost("it grants on paths that are not its own");
        String user = LifecycleSuite.unique() + "@pve";
        api.call("POST", "/access/users", Map.of("userid", user, "password", Simulator.PASSWORD));
        for (LeastPrivileges.Grant grant : grants) {
            String role = LifecycleSuite.unique();
            api.call("POST", "/access/roles", Map.of("roleid", role, "privs", String.join(",", grant.privileges())));
            api.call(
                    "PUT",
                    "/access/acl",
                    Map.of(
                            "path",
                            grant.path(),
                            "roles",
                            role,
                            "users",
                            user,
                            "propagate",
                            grant.propagate() ? "1" : "0"));
        }
        return pluginAs(user, Simulator.PASSWORD, settings);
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
    public void interceptTestMethod(
            Invocation<Void> test, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        watch(test);
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<Void> test, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        watch(test);
    }

    @Override
    public void interceptDynamicTest(Invocation<Void> test, DynamicTestInvocationContext step, ExtensionContext context)
            throws Throwable {
        watch(test);
    }

    /** A request that the relay held back decides the test, whatever the provider made of the refusal. */
    private void watch(Invocation<Void> test) throws Throwable {
        try {
            test.proceed();
        } finally {
            visit.ifPresent(Visit::raise);
        }
    }

    @Override
    public void afterEach(ExtensionContext context) {
        close();
    }

    @Override
    public void close() {
        started.forEach(Plugin::close);
        Tools.deleteTree(authorities);
        simulator.ifPresent(Simulator::close);
        visit.ifPresent(Visit::close);
        if (strict) {
            ProxmoxContract.find()
                    .ifPresent(contract -> assertThat(departures(contract))
                            .as("departures from Proxmox's description of its API")
                            .isEmpty());
        }
    }

    private Stream<String> departures(ProxmoxContract contract) {
        return exchanges().stream()
                .flatMap(sent ->
                        contract
                                .exchange(sent.method(), sent.path(), sent.parameters(), sent.status(), sent.reply())
                                .stream()
                                .filter(departure ->
                                        !withInvalidValues.contains(sent) || departure.endsWith("no such operation")))
                .distinct();
    }
}
