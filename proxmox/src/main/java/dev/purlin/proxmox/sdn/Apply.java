package dev.purlin.proxmox.sdn;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Words;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
import dev.purlin.proxmox.client.Task;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One apply of the pending edits. Its task ends well whatever happens on the nodes, so failures are sought in two
 * places: its log, which tells of commands that failed, and each node's own reload task, which takes Sys.Audit to see.
 */
final class Apply {
    private static final Duration TIMEOUT = Duration.ofMinutes(30);
    private static final Pattern NEXT_NODE = Pattern.compile("(\\S+): reloading network config");
    private static final Pattern FAILED_COMMAND = Pattern.compile("command '.*' failed.*");

    private final Proxmox proxmox;
    private final Map<String, String> failures = new TreeMap<>();
    private final Set<String> unseen = new TreeSet<>();

    private Apply(Proxmox proxmox) {
        this.proxmox = proxmox;
    }

    /** A node can run only one reload at a time, so applies take turns. */
    static void run(Proxmox proxmox) {
        proxmox.turns().take("SDN apply", () -> new Apply(proxmox).reload()).report();
    }

    private Apply reload() {
        var earlier = new TreeMap<String, Optional<JsonNode>>();
        proxmox.onlineNodes().forEach(node -> earlier.put(node, lastReload(node)));
        var task = new Task(proxmox, proxmox.at("cluster/sdn").put(Params.none()));
        task.await("applying the SDN configuration", TIMEOUT);
        readLog(task.log());
        earlier.forEach(this::askNode);
        return this;
    }

    private void readLog(List<String> lines) {
        String node = "a node";
        for (String line : lines) {
            Matcher next = NEXT_NODE.matcher(line);
            if (next.matches()) {
                node = next.group(1);
            } else if (FAILED_COMMAND.matcher(line).matches()) {
                failures.putIfAbsent(node, line);
            }
        }
    }

    private void askNode(String node, Optional<JsonNode> earlier) {
        try {
            Optional<JsonNode> latest = lastReload(node);
            if (latest.isEmpty() || latest.equals(earlier)) {
                unseen.add(node);
            } else {
                new Task(proxmox, latest.get()).await("reloading the network of " + node, TIMEOUT);
            }
        } catch (ProxmoxException e) {
            failures.put(node, String.valueOf(e.getMessage()));
        }
    }

    /** The ID of the node's newest task that reloads its network. */
    private Optional<JsonNode> lastReload(String node) {
        return proxmox.at("nodes/{}/tasks", node)
                .with("typefilter", "srvreload")
                .with("source", "all")
                .get()
                .valueStream()
                .filter(task -> task.path("id").asText().equals("networking"))
                .findFirst()
                .map(task -> task.path("upid"));
    }

    private void report() {
        if (!failures.isEmpty()) {
            throw new ProviderException("the SDN configuration is committed, but is not in force on "
                    + Words.some(failures.keySet()) + "; mend the cause and run again"
                    + failures.entrySet().stream()
                            .map(failure -> "\n" + failure.getKey() + ": " + failure.getValue())
                            .collect(Collectors.joining()));
        }
        if (!unseen.isEmpty()) {
            Operation.warn("could not confirm that " + Words.some(unseen)
                    + " reloaded the network; grant Sys.Audit on /nodes, so that the nodes' own tasks can be read");
        }
    }
}
