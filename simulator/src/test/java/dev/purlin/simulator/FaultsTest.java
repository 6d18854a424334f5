package dev.purlin.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.simulator.core.Tasks;
import dev.purlin.testkit.Tools;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FaultsTest extends WireSuite {
    private final Faults faults = simulator.faults();

    @Test
    void anErrorStrikesTheChosenRequests() {
        faults.on("GET", "/version").skip(1).times(2).reply(596, "Connection timed out");
        assertThat(IntStream.range(0, 4).mapToObj(i -> root.get("/version").status()))
                .containsExactly("200 OK", "596 Connection timed out", "596 Connection timed out", "200 OK");
    }

    @Test
    void aDroppedReplyMayOrMayNotHideAChange() {
        faults.on("POST", HOSTS).drop();
        assertThat(root.send("POST", HOSTS, "data=").raw()).isEmpty();
        assertThat(hosts()).isNotEmpty();
        faults.on("POST", HOSTS).afterHandler().drop();
        assertThat(root.send("POST", HOSTS, "data=").raw()).isEmpty();
        assertThat(hosts()).isEmpty();
        assertThat(simulator.exchanges()).map(Exchange::status).containsExactly(0, 200);
    }

    @Test
    void aCutReplyPromisesMoreThanItHolds() {
        faults.on("POST", HOSTS).afterHandler().cut();
        assertThat(root.send("POST", HOSTS, "data=").raw()).endsWith("Content-Length: 13\r\n\r\n{\"data");
    }

    @Test
    void aStalledRequestHoldsUpNoOther() {
        faults.on("POST", HOSTS).afterHandler().stall(Duration.ofMinutes(1));
        var stalled = CompletableFuture.runAsync(() -> root.send("POST", HOSTS, "data="));
        Tools.await(
                "the write", () -> root.get(HOSTS).data().get("data").asText().isEmpty());
        assertThat(stalled).isNotDone();
    }

    @Test
    void anOutsiderCanActBetweenAReadAndAWrite() {
        faults.on("GET", HOSTS).afterHandler().run(() -> simulator.call("POST", HOSTS, Map.of("data", "# theirs")));
        String digest = root.get(HOSTS).data().get("digest").asText();
        assertThat(root.send("POST", HOSTS, "data=&digest=" + digest).status()).startsWith("500 detected modified");
        assertThat(simulator.exchanges())
                .filteredOn(Exchange::isWrite)
                .singleElement()
                .satisfies(write -> assertThat(write.parameter("digest")).isEqualTo(digest));
    }

    @Test
    void locksTimeOut() {
        faults.lockTimeouts("etchosts|user_cfg", 2);
        assertThat(root.send("POST", HOSTS, "data=").status())
                .isEqualTo("500 can't lock file '/var/lock/pve-etchosts.lck' - got timeout");
        assertThat(root.send("POST", "/pools", "poolid=lab").status())
                .endsWith("cfs-lock 'file-user_cfg' error: got lock request timeout");
        root.send("POST", "/pools", "poolid=lab").data();
    }

    @Test
    void aNodeGoesDownAndComesBack() {
        faults.nodeDown("pve3");
        assertThat(root.get("/nodes/pve3/hosts").status()).isEqualTo("595 No route to host");
        assertThat(root.get("/nodes").data().findValuesAsText("status")).containsExactly("online", "online", "offline");
        faults.clear();
        root.get("/nodes/pve3/hosts").data();
    }

    @Test
    void tasksWarnOrFail() {
        faults.warnInTask("backup", "low on space");
        faults.failTask("backup", "no space left");
        String warned = startTask();
        assertThat(exitStatus(warned)).isEqualTo("WARNINGS: 1");
        assertThat(root.get(warned + "/log").data().findValuesAsText("t"))
                .containsExactly("WARN: low on space", "working", "TASK WARNINGS: 1");
        assertThat(root.get(warned + "/log?start=1&limit=1").body())
                .isEqualTo("{\"total\":3,\"data\":[{\"n\":2,\"t\":\"working\"}]}");
        assertThat(exitStatus(startTask())).isEqualTo("no space left");
        assertThat(exitStatus(startTask())).isEqualTo("OK");
        assertThat(root.get("/nodes/pve2/tasks?errors=1").data().findValuesAsText("status"))
                .containsExactly("no space left");
        assertThat(root.get(warned.replaceFirst("pve2", "pve1") + "/status").body())
                .contains("no such task");
    }

    @Test
    void aSlowTaskRunsUntilItIsStopped() {
        faults.slowTask("backup", Duration.ofMinutes(1));
        String task = startTask();
        assertThat(root.get(task + "/status").data().get("status").asText()).isEqualTo("running");
        root.send("DELETE", task, "").data();
        assertThat(exitStatus(task)).isEqualTo("received interrupt");
    }

    private String startTask() {
        return "/nodes/pve2/tasks/"
                + simulator.inspect(
                        Tasks.class,
                        tasks -> tasks.start("pve2", "backup", "100", Simulator.ROOT, task -> task.log("working")));
    }

    private String exitStatus(String task) {
        Tools.await("the task", () -> root.get(task + "/status").data().has("exitstatus"));
        return root.get(task + "/status").data().get("exitstatus").asText();
    }
}
