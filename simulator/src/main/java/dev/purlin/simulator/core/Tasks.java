package dev.purlin.simulator.core;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;

/**
 * Runs tasks in the background. A task begins its work when someone asks after it, or else after a moment; so a client
 * that waits is served quickly, and one that does not finds the work undone.
 */
public final class Tasks {
    private static final Duration MOMENT = Duration.ofMillis(50);

    private record Prelude(String types, Consumer<Task> action) {}

    private final Cluster cluster;
    private final Map<String, Task> tasks = new LinkedHashMap<>();
    private final List<Prelude> preludes = new ArrayList<>();
    private final ExecutorService workers = Daemons.pool("simulator-task");

    Tasks(Cluster cluster) {
        this.cluster = cluster;
    }

    /** Returns the UPID. An {@link ApiError} from the body becomes the exit status. */
    public String start(String node, String type, String id, String user, Consumer<Task> body) {
        var task = new Task(node, 4096 + tasks.size(), cluster.now(), type, id, user);
        tasks.put(task.upid(), task);
        Optional<Prelude> prelude =
                preludes.stream().filter(next -> type.matches(next.types())).findFirst();
        prelude.ifPresent(preludes::remove);
        workers.execute(() -> cluster.change(() -> {
            try {
                cluster.await(MOMENT, task::watched);
                prelude.ifPresent(first -> first.action().accept(task));
                ApiError.failIf(task.aborted(), "received interrupt");
                body.accept(task);
                task.succeed();
            } catch (ApiError e) {
                task.fail(e.printed());
            } catch (RuntimeException e) {
                task.fail("fault in the simulator: " + e + " at " + e.getStackTrace()[0]);
            }
        }));
        return task.upid();
    }

    public Optional<Task> find(String upid) {
        return Optional.ofNullable(tasks.get(upid));
    }

    /** Oldest first. */
    public List<Task> all() {
        return List.copyOf(tasks.values());
    }

    /** Lets the task run, and tells whether it stopped in time. */
    public boolean await(Task task, Duration limit) {
        task.watch();
        return cluster.await(limit, task::stopped);
    }

    /** Has the next task whose type matches do this before its work. */
    public void precede(String types, Consumer<Task> action) {
        preludes.add(new Prelude(types, action));
    }

    public void clearFaults() {
        preludes.clear();
    }

    public void shutDown() {
        workers.shutdownNow();
    }
}
