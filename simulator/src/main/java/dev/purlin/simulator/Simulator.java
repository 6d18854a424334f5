package dev.purlin.simulator;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.access.Accounts;
import dev.purlin.simulator.access.Totp;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Caller;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Tasks;
import dev.purlin.simulator.http.Certificates;
import dev.purlin.simulator.http.Server;
import dev.purlin.simulator.node.HostsFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** A Proxmox VE cluster of the nodes pve1, pve2 and pve3. Starting one is cheap, so each test can have its own. */
public final class Simulator implements AutoCloseable {
    public static final String ROOT = Caller.ROOT;
    public static final String PASSWORD = Accounts.ROOT_PASSWORD;

    /** A token of root's that is not privilege-separated. */
    public static final String API_TOKEN = ROOT + "!" + Accounts.ROOT_TOKEN + "=" + Accounts.ROOT_TOKEN_SECRET;

    private final Cluster cluster;
    private final Routes routes;
    private final Faults faults;
    private final Server server;
    private final List<Exchange> exchanges = new ArrayList<>();
    private final List<Consumer<Exchange>> listeners = new CopyOnWriteArrayList<>();

    private Simulator(int port, int majorVersion) throws IOException {
        cluster = new Cluster(majorVersion);
        routes = Families.routes(cluster);
        faults = new Faults(cluster);
        server = new Server(port, new Gateway(cluster, routes, faults, this::record)::handle);
    }

    /** Proxmox VE 9 on a free port. */
    public static Simulator start() {
        return start(0, 9);
    }

    /** An early Proxmox VE 8, whose error bodies have no {@code message}. */
    public static Simulator startVersion8() {
        return start(0, 8);
    }

    /** Port 0 takes a free one. */
    public static Simulator start(int port, int majorVersion) {
        try {
            return new Simulator(port, majorVersion);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot listen on port " + port, e);
        }
    }

    public String endpoint() {
        return "https://127.0.0.1:" + server.port() + "/";
    }

    /** The variables that point a client at this simulator, in order. */
    public Map<String, String> environment() {
        return new TreeMap<>(Map.of(
                "PROXMOX_VE_ENDPOINT", endpoint(), "PROXMOX_VE_API_TOKEN", API_TOKEN, "PROXMOX_VE_INSECURE", "true"));
    }

    /** The server's self-signed certificate. */
    public String certificatePem() {
        return Certificates.SERVER;
    }

    /** What came over the wire so far, oldest first. */
    public List<Exchange> exchanges() {
        synchronized (exchanges) {
            return List.copyOf(exchanges);
        }
    }

    /** The listener hears of each exchange before the client does, on the server's thread. */
    public void onExchange(Consumer<Exchange> listener) {
        listeners.add(listener);
    }

    public Faults faults() {
        return faults;
    }

    /**
     * Calls the API as root without the wire, the record or faults on requests, and returns {@code data}. It waits for
     * a task, and throws an {@link ApiError} if the call or its task fails.
     */
    public JsonNode call(String method, String path, Map<String, String> parameters) {
        ObjectNode sent = Json.object();
        parameters.forEach(sent::put);
        JsonNode data = routes.dispatch(new Caller(ROOT, (where, privilege) -> true), method, path, sent, null)
                .path("data");
        Tasks tasks = cluster.part(Tasks.class);
        cluster.change(() -> tasks.find(data.asText()).ifPresent(task -> {
            boolean stopped = tasks.await(task, Duration.ofMinutes(1));
            ApiError.failIf(!stopped || task.failed(), task.exitStatus().orElse("the task is still running"));
        }));
        return data;
    }

    public JsonNode get(String path) {
        return call("GET", path, Map.of());
    }

    /** Replaces a node's {@code /etc/hosts} as an editor would, with none of the API's checks. */
    public void writeHosts(String node, String content) {
        edit(HostsFiles.class, files -> files.write(node, content));
    }

    /** Makes the user's logins need a one-time code, and returns what the user's authenticator shows. */
    public Supplier<String> enrolTotp(String userid) {
        var totp = new Totp(cluster);
        edit(Accounts.class, accounts -> accounts.user(userid).enrol(totp));
        return totp::code;
    }

    /** Reaches a family's state directly, for what no API call can set up or show. */
    public <T> void edit(Class<T> part, Consumer<T> action) {
        cluster.change(() -> action.accept(cluster.part(part)));
    }

    public <T, R> R inspect(Class<T> part, Function<T, R> view) {
        return cluster.exclusively(() -> view.apply(cluster.part(part)));
    }

    private void record(Exchange exchange) {
        synchronized (exchanges) {
            exchanges.add(exchange);
        }
        listeners.forEach(listener -> listener.accept(exchange));
    }

    @Override
    public void close() {
        try {
            server.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            cluster.part(Tasks.class).shutDown();
        }
    }
}
