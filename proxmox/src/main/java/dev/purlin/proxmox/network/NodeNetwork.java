package dev.purlin.proxmox.network;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Effect;
import dev.purlin.kit.Words;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Task;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A node's network. Edits go to one staging file that everyone shares, and a reload activates all of it. */
record NodeNetwork(Proxmox proxmox, String node) {
    Endpoint all() {
        return proxmox.at("nodes/{}/network", node);
    }

    /** Unlike the list, this shows a bridge to someone who may not use it. */
    Optional<JsonNode> find(String name) {
        return all().at(name).find();
    }

    /** Runs work from its first edit to the end of its reload, while no other resource of this run edits the node. */
    void exclusively(Runnable work) {
        proxmox.turns().take(turn(), () -> {
            work.run();
            return true;
        });
    }

    /** The lines that are staged to be added or removed, each with its sign. */
    List<String> staged() {
        return all().envelope()
                .path("changes")
                .asText()
                .lines()
                .filter(line -> line.matches("[+-].*\\S.*") && !line.matches("(\\+\\+\\+|---) .*"))
                .map(line -> line.replaceAll("\\s+", " ").strip())
                .toList();
    }

    /** What a reload would activate besides an edit of ours. */
    Optional<Effect> activated() {
        List<String> staged = proxmox.turns().take(turn(), this::staged);
        return staged.isEmpty()
                ? Optional.empty()
                : Optional.of(Effect.Kind.ACTIVATES.saying(
                        node + " has network changes that were staged earlier, and the reload activates those too: "
                                + Words.some(staged) + ". To discard them, use Revert on the node's Network page"));
    }

    private String turn() {
        return "network of " + node;
    }

    /** Reloading twice does no harm, so a lost reply just leads to another. */
    void reload(int timeoutSeconds) {
        new Task(proxmox, all().put(Params.none()))
                .await("reloading the network of " + node, Duration.ofSeconds(timeoutSeconds));
    }
}
