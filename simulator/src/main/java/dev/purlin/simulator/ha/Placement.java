package dev.purlin.simulator.ha;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.guest.Guest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Where the rules, or a group from before version 9, let a resource run. */
final class Placement {
    private final Cluster cluster;
    private final HaConfig config;

    Placement(Cluster cluster) {
        this.cluster = cluster;
        config = cluster.part(HaConfig.class);
    }

    /** The guests that must be on the same node as this one. */
    List<Guest> companions(Guest guest) {
        return related(guest, "positive").toList();
    }

    /** The guests on a node that this one must keep away from. */
    List<Guest> blockers(Guest guest, String node) {
        return related(guest, "negative")
                .filter(other -> other.node().equals(node))
                .toList();
    }

    /** The node that a running guest is to leave for, if any. */
    Optional<String> better(Guest guest) {
        ObjectNode resource = config.resources.get(HaConfig.sid(guest));
        return rules(guest)
                .filter(rule -> rule.has("nodes"))
                .findFirst()
                .or(() -> Optional.ofNullable(
                        config.groups().all().get(resource.path("group").asText())))
                .flatMap(rule -> better(
                        guest,
                        rule,
                        resource.path("failback").asInt(1) == 1
                                && rule.path("nofailback").asInt() == 0));
    }

    private Optional<String> better(Guest guest, ObjectNode rule, boolean failback) {
        var priorities = new TreeMap<String, Integer>();
        for (String entry : Json.list(rule.path("nodes"))) {
            String[] parts = entry.split(":", 2);
            if (cluster.online(parts[0]) && blockers(guest, parts[0]).isEmpty()) {
                priorities.put(parts[0], parts.length == 2 ? Integer.parseInt(parts[1]) : 0);
            }
        }
        boolean strict =
                rule.path("strict").asInt() == 1 || rule.path("restricted").asInt() == 1;
        int current = priorities.getOrDefault(guest.node(), -1);
        return priorities.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .filter(best -> best.getValue() > current && (failback || (strict && current < 0)))
                .map(Map.Entry::getKey);
    }

    private Stream<Guest> related(Guest guest, String affinity) {
        return rules(guest)
                .filter(rule -> rule.path("affinity").asText().equals(affinity))
                .flatMap(rule -> Json.list(rule.path("resources")).stream())
                .distinct()
                .filter(sid -> !sid.equals(HaConfig.sid(guest)))
                .flatMap(sid -> config.guest(sid).stream())
                .filter(cluster.part(HaManager.class)::manages);
    }

    private Stream<ObjectNode> rules(Guest guest) {
        return config.rules.all().values().stream()
                .filter(rule -> !rule.has("disable")
                        && Json.list(rule.path("resources")).contains(HaConfig.sid(guest)));
    }
}
