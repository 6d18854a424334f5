package dev.purlin.simulator.ha;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Sections;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Proxmox's checks of one rule against the others. */
final class Feasibility {
    private final ObjectNode rule;
    private final Set<String> own;
    private final List<ObjectNode> others;
    private final List<ObjectNode> all;

    /** The rule takes the place of any stored one with its ID. */
    Feasibility(Sections rules, String id, ObjectNode rule) {
        this.rule = rule;
        own = resources(rule);
        others = rules.all().entrySet().stream()
                .filter(other -> !other.getKey().equals(id) && !other.getValue().has("disable"))
                .map(Map.Entry::getValue)
                .toList();
        all = Stream.concat(others.stream(), Stream.of(rule)).toList();
    }

    /** What is wrong with its resources. */
    List<String> faults() {
        var faults = new ArrayList<String>();
        if (!rule.has("disable")) {
            (rule.has("nodes") ? ofNodeRule() : ofResourceRule()).forEach((text, holds) -> {
                if (holds) {
                    faults.add(text);
                }
            });
        }
        return faults;
    }

    private Map<String, Boolean> ofNodeRule() {
        var checks = new LinkedHashMap<String, Boolean>();
        own.forEach(sid -> checks.put(
                "resource '" + sid + "' is already used in another node affinity rule",
                others.stream()
                        .anyMatch(
                                other -> other.has("nodes") && resources(other).contains(sid))));
        List<ObjectNode> paired = all.stream()
                .filter(other -> other.has("affinity") && meets(other, own))
                .toList();
        checks.put(
                "resources are in a resource affinity rule and cannot be in a node affinity rule with multiple priorities",
                paired.stream().anyMatch(this::meetsPriorities));
        checks.put(
                "at least one resource is in a positive resource affinity rule and there are other resources in at least one other node affinity rule already",
                paired.stream().anyMatch(this::isTornApart));
        checks.put(
                "at least one resource is in a negative resource affinity rule and this rule would restrict these to less nodes than available to the resources",
                paired.stream().anyMatch(this::isCrowded));
        return checks;
    }

    private Map<String, Boolean> ofResourceRule() {
        String opposite = is(rule, "positive") ? "negative" : "positive";
        var checks = new LinkedHashMap<String, Boolean>();
        checks.put("rule is ineffective as there are less than two resources", own.size() < 2);
        checks.put(
                "rule defines more resources than available nodes",
                is(rule, "negative") && own.size() > Cluster.NODES.size());
        checks.put(
                "rule shares two or more resources with a " + opposite + " resource affinity rule",
                others.stream()
                        .anyMatch(other -> is(other, opposite)
                                && resources(other).stream()
                                                .filter(own::contains)
                                                .count()
                                        > 1));
        checks.put("resources are in node affinity rules with multiple priorities", meetsPriorities(rule));
        checks.put("resources are in multiple node affinity rules", isTornApart(rule));
        checks.put(
                "two or more resources are restricted to less nodes than available to the resources", isCrowded(rule));
        return checks;
    }

    private boolean meetsPriorities(ObjectNode affinity) {
        return nodeRules(affinity)
                .anyMatch(other -> Json.list(other.path("nodes")).stream()
                                .map(node -> node.replaceFirst("[^:]*", ""))
                                .distinct()
                                .count()
                        > 1);
    }

    private boolean isTornApart(ObjectNode affinity) {
        return is(affinity, "positive") && nodeRules(affinity).count() > 1;
    }

    private boolean isCrowded(ObjectNode affinity) {
        long nodes = nodeRules(affinity)
                .flatMap(other -> Json.list(other.path("nodes")).stream())
                .map(node -> node.replaceFirst(":.*", ""))
                .distinct()
                .count();
        long placed = resources(affinity).stream()
                .filter(sid ->
                        nodeRules(affinity).anyMatch(other -> resources(other).contains(sid)))
                .count();
        return is(affinity, "negative") && nodes < placed;
    }

    private Stream<ObjectNode> nodeRules(ObjectNode affinity) {
        return all.stream().filter(other -> other.has("nodes") && meets(other, resources(affinity)));
    }

    private static boolean meets(ObjectNode rule, Set<String> sids) {
        return resources(rule).stream().anyMatch(sids::contains);
    }

    private static boolean is(ObjectNode rule, String affinity) {
        return rule.path("affinity").asText().equals(affinity);
    }

    private static Set<String> resources(ObjectNode rule) {
        return new TreeSet<>(Json.list(rule.path("resources")));
    }
}
