package dev.purlin.proxmox.ha;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Problems;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Param;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Nodes with their priorities, which Proxmox writes as {@code pve1:2,pve2}. A node without one has priority 0. */
public final class NodePriorities implements Param.Conversion {
    static final String DOC = "The nodes, each with its priority. Guests run on the available nodes with the highest"
            + " one; null counts as 0.";

    private static final Pattern NODE = Pattern.compile("[A-Za-z0-9]([A-Za-z0-9-]*[A-Za-z0-9])?");

    static void check(Map<String, ?> nodes, Problems problems, String... alsoRead) {
        if (nodes.isEmpty()) {
            problems.add("nodes", "must name at least one node", alsoRead);
        }
        nodes.keySet().stream()
                .filter(NODE.asMatchPredicate().negate())
                .forEach(node -> problems.addNow(
                        PropertyPath.ROOT.at("nodes").at(node),
                        "must have a node's name as its key, and the priority as its value"));
    }

    @Override
    public String toWire(Value value) {
        return new TreeMap<>(value.fields())
                .entrySet().stream()
                        .map(node -> {
                            String priority = node.getValue().text();
                            return priority.equals("0") ? node.getKey() : node.getKey() + ":" + priority;
                        })
                        .collect(Collectors.joining(","));
    }

    @Override
    public Value fromWire(JsonNode json) {
        var nodes = new TreeMap<String, Value>();
        for (String entry : Loose.list(json)) {
            String[] parts = entry.split(":", 2);
            boolean ranked = parts.length == 2 && parts[1].matches("\\d+");
            nodes.put(parts[0], new Value.Num(ranked ? Double.parseDouble(parts[1]) : 0));
        }
        return new Value.Obj(nodes);
    }
}
