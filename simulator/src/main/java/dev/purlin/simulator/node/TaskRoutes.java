package dev.purlin.simulator.node;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Caller;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Task;
import dev.purlin.simulator.core.Tasks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The status and logs of tasks. */
final class TaskRoutes {
    private static final String PAGE = "start:int(0..) limit:int(0..)";

    private final Tasks tasks;

    TaskRoutes(Cluster cluster) {
        tasks = cluster.part(Tasks.class);
    }

    void register(Routes routes) {
        String one = "/nodes/{node}/tasks/{upid}";
        routes.get("/nodes/{node}/tasks")
                .anyUser()
                .takes(PAGE + " errors:bool source:archive|active|all typefilter userfilter vmid:pve-vmid")
                .returns(call -> page(call, list(call)));
        routes.get(one + "/status").anyUser().returns(this::status);
        routes.get(one + "/log").anyUser().takes(PAGE).returns(call -> {
            List<String> lines = task(call, "Sys.Audit").lines();
            List<String> shown = lines.isEmpty() ? List.of("no content") : lines;
            return page(
                    call,
                    IntStream.range(0, shown.size())
                            .mapToObj(i -> Json.object("n", i + 1, "t", shown.get(i)))
                            .toList());
        });
        routes.delete(one).anyUser().does(call -> task(call, "Sys.Modify").abort());
    }

    private ObjectNode status(Call call) {
        Task task = task(call, "Sys.Audit");
        ObjectNode status = shown(task).put("status", tasks.await(task, Duration.ofMillis(20)) ? "stopped" : "running");
        task.exitStatus().ifPresent(exit -> status.put("exitstatus", exit));
        return status;
    }

    private List<ObjectNode> list(Call call) {
        String source = call.find("source").orElse("archive");
        var found = new ArrayList<ObjectNode>();
        for (Task task : tasks.all()) {
            ObjectNode entry = shown(task).put("status", task.exitStatus().orElse("RUNNING"));
            BiPredicate<String, String> passes = (filter, key) -> !call.has(filter)
                    || call.text(filter).equals(entry.path(key).asText());
            if (passes.test("node", "node")
                    && passes.test("typefilter", "type")
                    && passes.test("vmid", "id")
                    && entry.path("user").asText().contains(call.text("userfilter"))
                    && (task.failed() || !call.flag("errors"))
                    && !source.equals(task.stopped() ? "active" : "archive")
                    && (owns(call, task) || call.can("/nodes/{node}", "Sys.Audit"))) {
                found.add(0, entry);
            }
        }
        return found;
    }

    private Task task(Call call, String privilegeForOthers) {
        String upid = call.text("upid");
        Task task = tasks.find(upid)
                .filter(found -> upid.startsWith("UPID:" + call.node() + ":"))
                .orElseThrow(() -> ApiError.parameter(
                        "upid", upid.startsWith("UPID:") ? "no such task" : "unable to parse worker upid"));
        if (!owns(call, task)) {
            call.need("/nodes/{node}", privilegeForOthers);
        }
        return task;
    }

    /** A token's task shows the user and the token apart. */
    private static ObjectNode shown(Task task) {
        ObjectNode shown = task.identity();
        var starter = new Caller(shown.path("user").asText(), (path, privilege) -> false);
        return starter.isToken()
                ? shown.put("user", starter.user())
                        .put("tokenid", starter.id().substring(starter.user().length() + 1))
                : shown;
    }

    /** A user also owns the tasks of that user's tokens. */
    private static boolean owns(Call call, Task task) {
        return (task.identity().path("user").asText() + "!")
                .startsWith(call.caller().id() + "!");
    }

    private static Stream<ObjectNode> page(Call call, List<ObjectNode> all) {
        if (!all.isEmpty()) {
            call.attach("total", all.size());
        }
        long limit = call.number("limit", 50);
        return all.stream().skip(call.number("start", 0)).limit(limit == 0 ? all.size() : limit);
    }
}
