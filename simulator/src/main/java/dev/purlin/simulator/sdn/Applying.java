package dev.purlin.simulator.sdn;

import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Caller;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Route;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Task;
import dev.purlin.simulator.core.Tasks;
import dev.purlin.simulator.network.Interfaces;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Applying, discarding and locking the pending edits. */
final class Applying {
    private static final String RELEASE = "lock-token release-lock:bool";
    private static final Duration LONGEST_RELOAD = Duration.ofMinutes(1);

    private final Cluster cluster;
    private final Sdn sdn;

    Applying(Cluster cluster) {
        this.cluster = cluster;
        sdn = cluster.part(Sdn.class);
    }

    void register(Routes routes) {
        Route apply = routes.put("/cluster/sdn").needs("/sdn", Sdn.ALLOCATE);
        apply.returns(call -> {
            finish(call, "could not commit SDN config", Staged::commit);
            return call.task("reloadnetworkall", "", task -> Cluster.NODES.forEach(node -> reload(node, task)));
        });
        if (cluster.majorVersion() < 9) {
            return;
        }
        apply.takes(RELEASE);
        routes.post("/cluster/sdn/rollback")
                .needs("/sdn", Sdn.ALLOCATE)
                .takes(RELEASE)
                .does(call -> finish(call, "could not rollback SDN configuration", Staged::rollBack));
        routes.post("/cluster/sdn/lock")
                .needs("/sdn", Sdn.ALLOCATE)
                .takes("allow-pending:bool")
                .returns(this::lock);
        routes.delete("/cluster/sdn/lock")
                .needs("/sdn", Sdn.ALLOCATE)
                .takes("lock-token force:bool")
                .does(call -> {
                    if (call.flag("force")) {
                        sdn.unlock();
                    } else {
                        sdn.write(call, "could not release lock", sdn::unlock);
                    }
                });
    }

    private String lock(Call call) {
        sdn.write(call, "could not acquire lock for SDN config", () -> {
            // Proxmox overlooks pending fabrics here.
            ApiError.failIf(
                    !call.flag("allow-pending")
                            && Stream.of(sdn.zones, sdn.vnets, sdn.subnets, sdn.controllers)
                                    .anyMatch(Staged::hasPending),
                    ApiError.at("configuration has pending changes", "API2/Network/SDN.pm line 150"));
            sdn.lock();
        });
        return sdn.token();
    }

    /** The handlers ignore the declared default of {@code release-lock}. */
    private void finish(Call call, String failure, Consumer<Staged> action) {
        sdn.write(call, failure, () -> {
            sdn.files().forEach(action);
            if (call.has("lock-token") && call.flag("release-lock")) {
                sdn.unlock();
            }
        });
    }

    /** Each node reloads in a task of root's. Its failure is only a line in the log of the task for all nodes. */
    private void reload(String node, Task all) {
        all.log(node + ": reloading network config");
        if (!cluster.online(node)) {
            all.log("command 'pvesh set /nodes/" + node + "/network' failed: exit code 255");
            return;
        }
        Tasks tasks = cluster.part(Tasks.class);
        Task own = tasks.find(tasks.start(
                        node,
                        "srvreload",
                        "networking",
                        Caller.ROOT,
                        task -> cluster.part(Interfaces.class).reload(node)))
                .orElseThrow();
        tasks.await(own, LONGEST_RELOAD);
        own.exitStatus().filter(status -> own.failed()).ifPresent(all::log);
    }
}
