package dev.purlin.proxmox.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.properties.Secrecy;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.request.Requests;
import dev.purlin.kit.request.SharedRead;
import dev.purlin.kit.request.Turns;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.text.Redactor;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A Proxmox VE cluster, reached through one of its nodes. */
public final class Proxmox {
    final Transport transport;
    final Login login;
    volatile boolean written;

    private final ProxmoxSettings settings;
    private final Environment environment;
    private final Redactor redactor;
    private final Requests requests;
    private final Turns turns = new Turns();
    private final SharedRead<List<JsonNode>> guestList = new SharedRead<>(
            () -> at("cluster/resources").with("type", "vm").get().valueStream().toList());

    public Proxmox(ProxmoxSettings given, Environment environment, Redactor redactor) {
        this.settings = given.resolved(environment);
        this.environment = environment;
        this.redactor = redactor;
        this.requests = Requests.of(environment);
        this.transport = new Transport(settings, environment);
        Function<Params, JsonNode> tickets = params -> transport
                .send(
                        Transport.request("POST", "access/ticket", params, Optional.empty(), requests.patience()),
                        List.of())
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

    public Requests requests() {
        return requests;
    }

    /** Whether this provider has sent anything but reads. */
    public boolean hasWritten() {
        return written;
    }

    public Turns turns() {
        return turns;
    }

    /** Works something out once for this provider's run. */
    public <T> T once(String name, Supplier<T> compute) {
        return turns.once(name, compute);
    }

    /** The cluster's list of guests, which alone has their pools. */
    public SharedRead<List<JsonNode>> guestList() {
        return guestList;
    }

    /** The fingerprint of the authority that a cluster makes for itself, which anyone may read. */
    public String cluster() {
        return once(
                "cluster",
                () -> at("nodes/{}/certificates/info", onlineNodes().get(0))
                        .get()
                        .valueStream()
                        .filter(info -> info.path("filename").asText().equals("pve-root-ca.pem"))
                        .map(info -> info.path("fingerprint").asText())
                        .collect(Collectors.joining()));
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
}
