package dev.purlin.simulator.content;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.storage.Storages;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The storages as one node sees them. */
final class Statuses {
    private final Storages storages;

    Statuses(Cluster cluster) {
        storages = cluster.part(Storages.class);
    }

    void register(Routes routes) {
        routes.get("/nodes/{node}/storage")
                .anyUser()
                .takes(Schema.of(
                        "storage:pve-storage-id enabled:bool target:pve-node content:content-list",
                        ContentRoutes.FORMATS))
                .returns(this::list);
        routes.get(ContentRoutes.STORAGE + "/status")
                .needsAny(ContentRoutes.PERMISSIONS, ContentRoutes.READERS)
                .returns(call -> status(call.node(), named(call)));
    }

    private List<ObjectNode> list(Call call) {
        String node = call.node();
        Optional<String> target = call.find("target").filter(other -> !other.equals(node));
        Stream<String> ids = call.has("storage") ? Stream.of(named(call)) : storages.config().all().keySet().stream();
        return ids.filter(id -> call.can("/storage/" + id, ContentRoutes.READERS))
                .filter(id -> isWanted(call, id))
                .filter(id -> !(call.flag("enabled") && isDisabled(id)))
                .filter(id -> target.isEmpty()
                        || (storages.isShared(id) && storages.nodes(id).containsAll(List.of(node, target.get()))))
                .map(id -> {
                    ObjectNode status = status(node, id).put("storage", id);
                    return status.path("active").asBoolean()
                            ? status.put("used_fraction", (double) storages.used(node, id) / Storages.CAPACITY)
                            : status;
                })
                .toList();
    }

    private String named(Call call) {
        String id = call.text("storage");
        if (!storages.config().has(id) || !isWanted(call, id)) {
            throw ApiError.parameter("storage", "No such storage.");
        }
        return id;
    }

    private boolean isWanted(Call call, String id) {
        return !call.has("content")
                || (isEnabled(call.node(), id)
                        && call.list("content").stream().anyMatch(kind -> storages.holds(id, kind)));
    }

    private boolean isDisabled(String id) {
        return storages.config().get(id).path("disable").asInt() == 1;
    }

    private boolean isEnabled(String node, String id) {
        return !isDisabled(id) && storages.nodes(id).contains(node);
    }

    private ObjectNode status(String node, String id) {
        boolean enabled = isEnabled(node, id);
        boolean active = enabled && storages.works(id);
        long total = active ? Storages.CAPACITY : 0;
        long used = Math.min(total, storages.used(node, id));
        return Json.object(
                        "type",
                        storages.type(id),
                        "content",
                        storages.config().get(id).path("content").asText(),
                        "shared",
                        storages.isShared(id))
                .setAll(Json.object(
                        "enabled", enabled, "active", active, "total", total, "used", used, "avail", total - used));
    }
}
