package dev.purlin.simulator.ha;

import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Daemons;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Task;
import dev.purlin.simulator.core.Tasks;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.Guests;
import dev.purlin.simulator.guest.Kind;
import dev.purlin.simulator.guest.Migration;
import dev.purlin.simulator.guest.Power;
import dev.purlin.simulator.guest.Ties;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The HA manager. A request only wakes it: a moment later it goes through all resources, and starts, stops and moves
 * their guests in tasks of its own. A change to its configuration alone does not wake it; {@link #wake} does.
 */
public final class HaManager implements Ties.Ha {
    private static final Duration HAND_OVER = Duration.ofMillis(150);
    private static final ExecutorService ROUNDS = Daemons.pool("simulator-ha");

    /** What it knows of one resource, and has been asked. */
    private static final class Service {
        private @Nullable String state;
        private @Nullable String target;
        private boolean relocate;
        private boolean stop;
        private boolean gracefully = true;
    }

    private final Cluster cluster;
    private final HaConfig config;
    private final Placement placement;
    private final Map<String, Service> services = new HashMap<>();
    private boolean held;
    private boolean woken;
    private boolean working;

    HaManager(Cluster cluster) {
        this.cluster = cluster;
        config = cluster.part(HaConfig.class);
        placement = new Placement(cluster);
    }

    /** Leaves all requests waiting, until {@link #release}. */
    public void hold() {
        held = true;
    }

    public void release() {
        held = false;
        wake();
    }

    /** Has it look at all resources, as a real one does every ten seconds. */
    public void wake() {
        woken = true;
        if (!working) {
            working = true;
            ROUNDS.execute(() -> cluster.change(this::work));
        }
    }

    /** Returns once it has nothing left to do. */
    public void awaitIdle() {
        ApiError.failIf(!cluster.await(Duration.ofMinutes(1), () -> !working), "the HA manager is still at work");
    }

    @Override
    public boolean lists(Guest guest) {
        return config.resources.has(HaConfig.sid(guest));
    }

    @Override
    public boolean manages(Guest guest) {
        return lists(guest) && !requested(guest).equals("ignored");
    }

    @Override
    public boolean wantsStarted(Guest guest) {
        return lists(guest) && requested(guest).equals("started");
    }

    @Override
    public Optional<String> state(Guest guest) {
        return Optional.ofNullable(services.get(HaConfig.sid(guest)))
                .filter(service -> manages(guest))
                .map(service -> service.state);
    }

    @Override
    public void request(Guest guest, String state) {
        String sid = HaConfig.sid(guest);
        checkHealthy(guest, "set " + sid + " --state " + state);
        config.resources
                .all()
                .computeIfAbsent(sid, key -> Json.object("type", key.substring(0, 2)))
                .put("state", state);
        wake();
    }

    @Override
    public void stop(Guest guest, boolean gracefully) {
        service(guest).stop = true;
        service(guest).gracefully = gracefully;
        wake();
    }

    @Override
    public void migrate(Guest guest, String target) {
        String command = "migrate " + HaConfig.sid(guest) + " " + target;
        checkHealthy(guest, command);
        ApiError.failIf(!placement.blockers(guest, target).isEmpty(), failed(command));
        move(guest, target, false);
    }

    /** Asks for the guest, and those that must stay with it, to go to a node; to relocate is to restart there. */
    void move(Guest guest, String target, boolean relocate) {
        if (placement.blockers(guest, target).isEmpty()) {
            Stream.concat(Stream.of(guest), placement.companions(guest).stream())
                    .forEach(moved -> {
                        service(moved).target = target;
                        service(moved).relocate = relocate;
                    });
        }
        wake();
    }

    void forget(String sid) {
        services.remove(sid);
    }

    boolean isInError(Guest guest) {
        return state(guest).equals(Optional.of("error"));
    }

    String requested(Guest guest) {
        return config.resources
                .get(HaConfig.sid(guest))
                .path("state")
                .asText("started")
                .replace("enabled", "started");
    }

    private void checkHealthy(Guest guest, String command) {
        ApiError.failIf(isInError(guest), failed(command));
    }

    private static String failed(String command) {
        return "command 'ha-manager " + command + "' failed: exit code 255";
    }

    private void work() {
        try {
            while (woken && !held) {
                cluster.sleep(HAND_OVER);
                if (!held) {
                    woken = false;
                    cluster.part(Guests.class).all().forEach(this::tend);
                }
            }
        } catch (RejectedExecutionException e) {
            woken = false; // The simulator was closed meanwhile.
        } finally {
            working = false;
        }
    }

    private void tend(Guest guest) {
        if (!manages(guest) || !cluster.online(guest.node())) {
            return;
        }
        Service service = service(guest);
        if (isInError(guest) && !requested(guest).equals("disabled")) {
            return;
        }
        if (service.stop && wantsStarted(guest)) {
            config.resources.get(HaConfig.sid(guest)).put("state", "stopped");
        }
        service.stop = false;
        String asked = service.target;
        service.target = null;
        if (asked != null) {
            transfer(guest, service, asked);
        }
        if (wantsStarted(guest)) {
            // A rule outweighs a request, so a guest that was sent elsewhere comes back.
            placement.better(guest).ifPresent(node -> transfer(guest, service, node));
        }
        service.relocate = false;
        power(guest, service);
    }

    /** If it fails, the guest stays where it is, and only the task of the migration tells. */
    private void transfer(Guest guest, Service service, String target) {
        if (target.equals(guest.node()) || !Cluster.NODES.contains(target) || !cluster.online(target)) {
            return;
        }
        service.state = service.relocate ? "relocate" : "migrate";
        if (guest.running() && (service.relocate || !guest.isVm())) {
            run(guest, "shutdown", power -> power.stop(guest));
        }
        Kind kind = cluster.part(Ties.class).kind(guest);
        var migration = new Migration(kind, target, List.of(), true, true);
        succeeds(kind.rootTask(guest, migration.taskType(), task -> migration.run(guest, false, task)));
    }

    /** A guest that does not start is in error at once, where Proxmox first tries again and on another node. */
    private void power(Guest guest, Service service) {
        boolean worked = true;
        if (wantsStarted(guest) && !guest.running()) {
            service.state = "started";
            worked = run(guest, "start", power -> power.start(guest));
        } else if (manages(guest) && !wantsStarted(guest) && guest.running()) {
            service.state = "request_stop";
            worked = run(guest, service.gracefully ? "shutdown" : "stop", power -> power.stop(guest));
        }
        service.gracefully = true;
        service.state = !worked ? "error" : guest.running() ? "started" : "stopped";
    }

    private boolean run(Guest guest, String action, Consumer<Power> body) {
        Kind kind = cluster.part(Ties.class).kind(guest);
        return succeeds(kind.rootTask(guest, kind.either("qm", "vz") + action, task -> {
            guest.checkUnlocked();
            body.accept(new Power(kind));
        }));
    }

    private boolean succeeds(String upid) {
        Tasks tasks = cluster.part(Tasks.class);
        Task task = tasks.find(upid).orElseThrow();
        return tasks.await(task, Duration.ofMinutes(1)) && !task.failed();
    }

    private Service service(Guest guest) {
        return services.computeIfAbsent(HaConfig.sid(guest), sid -> new Service());
    }
}
