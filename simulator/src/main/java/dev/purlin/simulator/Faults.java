package dev.purlin.simulator;

import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Locks;
import dev.purlin.simulator.core.Task;
import dev.purlin.simulator.core.Tasks;
import dev.purlin.simulator.http.Response;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Things that go wrong on request. Methods, paths and task types are regular expressions that must match whole. */
public final class Faults {
    private final Cluster cluster;
    private final List<Fault> armed = new CopyOnWriteArrayList<>();
    private volatile Consumer<String> beforeRequest = method -> {};
    private volatile Duration unauthorizedDelay = Duration.ZERO;

    Faults(Cluster cluster) {
        this.cluster = cluster;
    }

    /** For example {@code on("POST", "/nodes/pve1/hosts").afterHandler().drop()}. */
    public Fault on(String methods, String paths) {
        return new Fault(this, methods, paths);
    }

    /** Hears the method of each request in time to arm a fault for it. */
    public void beforeRequest(Consumer<String> listener) {
        beforeRequest = listener;
    }

    /** The next such task ends with this exit status, and does none of its work. */
    public void failTask(String types, String exitStatus) {
        beforeTask(types, task -> {
            throw ApiError.failure(exitStatus);
        });
    }

    /** The next such task logs a warning. */
    public void warnInTask(String types, String warning) {
        beforeTask(types, task -> task.warn(warning));
    }

    /** The next such task runs for this long before it does its work. */
    public void slowTask(String types, Duration time) {
        beforeTask(types, task -> cluster.await(time, task::aborted));
    }

    public void beforeTask(String types, Consumer<Task> action) {
        cluster.change(() -> cluster.part(Tasks.class).precede(types, action));
    }

    /** The next attempts on locks whose path or name contains a match time out, in a handler or in a task. */
    public void lockTimeouts(String locks, int times) {
        cluster.change(() -> cluster.part(Locks.class).timeOut(locks, times));
    }

    /** Calls for the node get 595, and lists show it as offline. */
    public void nodeDown(String node) {
        cluster.setOnline(node, false);
    }

    public void nodeUp(String node) {
        cluster.setOnline(node, true);
    }

    /** Moves the cluster's clock on. Tickets last two hours. */
    public void advanceClock(Duration time) {
        cluster.advanceClock(time);
    }

    /** A real host holds each 401 back for three seconds. */
    public void delayUnauthorized(Duration time) {
        unauthorizedDelay = time;
    }

    /** Ends all faults. The clock stays where it is. */
    public void clear() {
        armed.clear();
        beforeRequest = method -> {};
        unauthorizedDelay = Duration.ZERO;
        Cluster.NODES.forEach(this::nodeUp);
        cluster.change(() -> {
            cluster.part(Tasks.class).clearFaults();
            cluster.part(Locks.class).clearFaults();
        });
    }

    void add(Fault fault) {
        armed.add(fault);
    }

    Response apply(String method, String path, Supplier<Response> handler) {
        beforeRequest.accept(method);
        return armed.stream()
                .filter(fault -> fault.strikes(method, path))
                .findFirst()
                .map(fault -> fault.apply(handler))
                .orElseGet(handler);
    }

    void holdUnauthorized() {
        sleep(unauthorizedDelay);
    }

    void sleep(Duration time) {
        cluster.change(() -> cluster.sleep(time));
    }
}
