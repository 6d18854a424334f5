package dev.purlin.proxmox.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Environment;
import dev.purlin.kit.Redactor;
import dev.purlin.kit.http.Retry;
import dev.purlin.kit.plan.Secrecy;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.proxmox.client.ProxmoxException.Kind;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** A Proxmox VE cluster, reached through one of its nodes. */
public final class Proxmox {
    final Transport transport;
    final Login login;
    final Duration patience;
    private final ProxmoxSettings settings;
    private final Environment environment;
    private final Redactor redactor;
    private final Duration retryBudget;
    private final Map<String, Object> locks = new ConcurrentHashMap<>();
    private final Map<String, Object> facts = new ConcurrentHashMap<>();

    public Proxmox(ProxmoxSettings given, Environment environment, Redactor redactor) {
        this.settings = given.resolved(environment);
        this.environment = environment;
        this.redactor = redactor;
        this.retryBudget = Retry.budget(environment);
        this.patience = Retry.patience(environment);
        this.transport = new Transport(settings, environment);
        Function<Params, JsonNode> tickets = params -> transport
                .send(Transport.request("POST", "access/ticket", params, Optional.empty(), patience), List.of())
                .path("data");
        this.login = new Login(settings, tickets, redactor, Instant::now);
        // Credentials from variables are not among the secrets that the kit knows.
        redactor.addSecretsIn(Secrecy.declared(Shape.of(ProxmoxSettings.class).type(), Records.toValue(settings)));
    }

    /** The endpoint at a path below {@code /api2/json/}. Each {@code {}} takes one name, encoded as one segment. */
    public Endpoint at(String path, Object... names) {
        Iterator<Object> next = List.of(names).iterator();
        String filled = Pattern.compile("\\{}")
                .matcher(path)
                .replaceAll(place -> Endpoint.segment(path.substring(0, place.start()), next.next()));
        return new Endpoint(this, filled, Endpoint.Options.of(this));
    }

    /**
     * Runs a read followed by a write that carries its digest, again and again while others get in between. The work
     * must call {@code update.onto} with each fresh read.
     */
    public void guarded(Runnable readThenWrite) {
        retrying(Kind.STALE, retryBudget, () -> {
            readThenWrite.run();
            return true;
        });
    }

    /** Repeats work for as long as it fails in one way, or until the budget is used up. */
    public <T> T retrying(Kind passing, Duration budget, Supplier<T> work) {
        var retry = new Retry();
        while (true) {
            try {
                return work.get();
            } catch (ProxmoxException e) {
                if (!e.is(passing) || !retry.pause(budget, "retrying: " + e.said())) {
                    throw e;
                }
            }
        }
    }

    /** Runs work while no other thread of this provider runs work under the same name. */
    public <T> T serially(String name, Supplier<T> work) {
        synchronized (locks.computeIfAbsent(name, unused -> new Object())) {
            return work.get();
        }
    }

    /** Works something out once for this provider's run. A failure is not remembered. */
    @SuppressWarnings("unchecked") // Each name is used with one type.
    public <T> T once(String name, Supplier<T> compute) {
        return serially("once " + name, () -> {
            Object known = facts.get(name);
            T value = known == null ? compute.get() : (T) known;
            facts.put(name, value);
            return value;
        });
    }

    /** The names of the nodes that are online, sorted. */
    public List<String> onlineNodes() {
        return at("nodes")
                .get()
                .valueStream()
                .filter(node -> node.path("status").asText().equals("online"))
                .map(node -> node.path("node").asText())
                .sorted()
                .toList();
    }

    /** Whether the node behind {@code endpoint} runs this release or a later one. */
    public boolean isAtLeast(int major, int minor) {
        String[] release = once(
                        "release", () -> at("version").get().path("release").asText() + ".0")
                .split("\\D+", -1);
        int own = Integer.parseInt(release[0]);
        return own > major || (own == major && Integer.parseInt(release[1]) >= minor);
    }

    /** Who we are logged in as: {@code user@realm}, with {@code !name} for a token. */
    public String user() {
        return login.user();
    }

    /** Whether Proxmox's root-only checks pass, which they do for none of root's tokens. */
    public boolean isRoot() {
        return user().equals("root@pam");
    }

    /** The scheme, host and port of {@code endpoint}. */
    public URI origin() {
        return transport.origin;
    }

    /** The settings in force, with variables and older spellings worked in. */
    public ProxmoxSettings settings() {
        return settings;
    }

    public Ssh ssh() {
        return settings.ssh().orElseThrow();
    }

    public Path tmpDir() {
        return Path.of(settings.tmpDir().orElseGet(() -> System.getProperty("java.io.tmpdir")));
    }

    public Environment environment() {
        return environment;
    }

    /** Keeps a credential that was learned from the server out of messages. */
    public String secret(String credential) {
        return redactor.add(credential);
    }

    /** How long passing faults are waited out. */
    public Duration retryBudget() {
        return retryBudget;
    }
}
