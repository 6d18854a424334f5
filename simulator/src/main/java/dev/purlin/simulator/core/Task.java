package dev.purlin.simulator.core;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A worker and its log. */
public final class Task {
    private final ObjectNode identity;
    private final List<String> log = new ArrayList<>();
    private int warnings;
    private boolean watched;
    private boolean aborted;
    private @Nullable String exitStatus;

    Task(String node, int pid, long started, String type, String id, String user) {
        int ticks = pid * 16;
        String upid = "UPID:%s:%08X:%08X:%08X:%s:%s:%s:".formatted(node, pid, ticks, started, type, id, user);
        identity = Json.object(
                "upid",
                upid,
                "node",
                node,
                "pid",
                pid,
                "pstart",
                ticks,
                "starttime",
                started,
                "type",
                type,
                "id",
                id,
                "user",
                user);
    }

    public String upid() {
        return identity.get("upid").asText();
    }

    /** The parts of the UPID by name. */
    public ObjectNode identity() {
        return identity.deepCopy();
    }

    public void log(String line) {
        log.add(line);
    }

    /** Logs a warning, so that the task ends with {@code WARNINGS: n} rather than {@code OK}. */
    public void warn(String line) {
        warnings++;
        log("WARN: " + line);
    }

    public List<String> lines() {
        return List.copyOf(log);
    }

    /** Empty while it runs. */
    public Optional<String> exitStatus() {
        return Optional.ofNullable(exitStatus);
    }

    public boolean stopped() {
        return exitStatus != null;
    }

    public boolean failed() {
        return exitStatus != null && !exitStatus.matches("OK|WARNINGS: \\d+");
    }

    /** Stops a task that has not yet begun its work. */
    public void abort() {
        aborted = true;
    }

    public boolean aborted() {
        return aborted;
    }

    void watch() {
        watched = true;
    }

    boolean watched() {
        return watched;
    }

    void succeed() {
        exitStatus = warnings == 0 ? "OK" : "WARNINGS: " + warnings;
        log("TASK " + exitStatus);
    }

    void fail(String text) {
        exitStatus = text.replace('\n', ' ');
        log("TASK ERROR: " + exitStatus);
    }
}
