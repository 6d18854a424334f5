package dev.purlin.proxmox.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import dev.purlin.kit.Operation;
import dev.purlin.kit.format.GoDuration;
import dev.purlin.kit.request.Wait;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Work that goes on after the server has answered. */
public final class Task {
    private static final Pattern UPID = Pattern.compile("UPID:([^:]+):.+");
    private static final int LONGEST_LOG = 100_000;
    private static final int QUOTED_LINES = 5;

    private static final Pattern PERCENT = Pattern.compile("\\b\\d{1,3}%");

    private final String id;
    private final Optional<Endpoint> endpoint;

    /** The task that a reply's data names. It is asked about on its own node, which may not be the one that was called. */
    public Task(Proxmox proxmox, JsonNode data) {
        this.id = data.asText("");
        Matcher parts = UPID.matcher(id);
        this.endpoint =
                parts.matches() ? Optional.of(proxmox.at("nodes/{}/tasks/{}", parts.group(1), id)) : Optional.empty();
    }

    /** The tasks of this type that a node is running for an object. */
    public static List<Task> running(Proxmox proxmox, String node, String type, String object) {
        return proxmox.at("nodes/{}/tasks", node)
                .with("source", "active")
                .with("typefilter", type)
                .get()
                .valueStream()
                .filter(task -> task.path("id").asText("").equals(object))
                .map(task -> new Task(proxmox, task.path("upid")))
                .toList();
    }

    /** Waits for a task that an earlier run lost track of. What it left is looked at afresh, so it may have failed. */
    public void outwait(String what, Duration timeout) {
        try {
            await(what, timeout);
        } catch (ProxmoxException e) {
            if (e.is(ProxmoxException.Kind.UNCERTAIN)) {
                throw e;
            }
        }
    }

    /**
     * Waits for the end, and shows the task's warnings.
     *
     * @param what the work, for status lines and errors, as in "cloning VM 100"
     * @throws ProxmoxException if the task failed; of kind {@code UNCERTAIN} if it may still be running
     */
    public void await(String what, Duration timeout) {
        await(what, new Wait(timeout, what));
    }

    /** The same for long work, whose status line shows the last percentage in its log. */
    public void follow(String what, Duration timeout) {
        var read = new ArrayList<String>();
        await(what, new Wait(timeout, () -> {
            read.addAll(log(read.size()));
            return what
                    + Lists.reverse(read).stream()
                            .flatMap(line -> PERCENT.matcher(line).results())
                            .findFirst()
                            .map(done -> ", " + done.group())
                            .orElse("");
        }));
    }

    private void await(String what, Wait wait) {
        if (endpoint.isEmpty()) {
            return;
        }
        Predicate<JsonNode> stopped = seen -> seen.path("status").asText().equals("stopped");
        JsonNode status = wait.poll(() -> status(what), stopped);
        if (!stopped.test(status)) {
            throw unfinished(what + " timed out after "
                    + GoDuration.print(
                            Duration.ofSeconds(Math.round(wait.limit().toMillis() / 1000.0))));
        }
        String result = status.path("exitstatus").asText();
        if (result.startsWith("WARNINGS: ")) {
            List<String> warnings = log().stream()
                    .filter(line -> line.startsWith("WARN: "))
                    .map(line -> line.substring("WARN: ".length()))
                    .toList();
            (warnings.isEmpty() ? List.of(result) : warnings).forEach(warning -> Operation.warn(what + ": " + warning));
        } else if (!result.equals("OK")) {
            List<String> lines = log().stream()
                    .filter(line -> !line.startsWith("TASK ERROR"))
                    .toList();
            throw Errors.ofTask(
                    what,
                    result,
                    lines.stream()
                            .skip(Math.max(0, lines.size() - QUOTED_LINES))
                            .map(line -> "\n  " + line)
                            .collect(Collectors.joining()));
        }
    }

    /** The lines that the task has written; none if they cannot be read, which must not hide its result. */
    public List<String> log() {
        return log(0);
    }

    /** Past its end, a log has the one line "no content". */
    private List<String> log(int from) {
        try {
            return endpoint.stream()
                    .flatMap(task -> task.at("log")
                            .with("start", from)
                            .with("limit", LONGEST_LOG)
                            .get()
                            .valueStream())
                    .map(line -> line.path("t").asText())
                    .filter(line -> !line.equals("no content"))
                    .toList();
        } catch (ProxmoxException e) {
            return List.of();
        }
    }

    /** A failure to ask is not the task's failure, so it must not look like one that could be retried. */
    private JsonNode status(String what) {
        try {
            return endpoint.orElseThrow().at("status").get();
        } catch (ProxmoxException e) {
            throw unfinished("lost track of " + what + ": " + e.getMessage());
        }
    }

    private ProxmoxException unfinished(String why) {
        return new ProxmoxException(
                ProxmoxException.Kind.UNCERTAIN, why + "; the task " + id + " may still be running", "");
    }
}
