package dev.purlin.simulator.overview;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.access.Pools;
import dev.purlin.simulator.cluster.Datacenter;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.guest.GuestControls;
import dev.purlin.simulator.guest.Guests;
import dev.purlin.simulator.node.NodeStatus;
import dev.purlin.simulator.storage.Storages;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The cluster's status, its resources and the next free guest ID. */
final class Overview {
    private final Cluster cluster;
    private final Guests guests;

    Overview(Cluster cluster) {
        this.cluster = cluster;
        guests = cluster.part(Guests.class);
    }

    void register(Routes routes) {
        routes.get("/cluster/status").needs("/", "Sys.Audit").returns(call -> status());
        routes.get("/cluster/resources")
                .anyUser()
                .takes("type:vm|storage|node|sdn")
                .returns(this::resources);
        routes.get("/cluster/nextid").anyUser().takes("vmid:pve-vmid").returns(call -> Integer.toString(nextId(call)));
    }

    private Stream<ObjectNode> status() {
        int count = Cluster.NODES.size();
        boolean quorate = Cluster.NODES.stream().filter(cluster::online).count() > count / 2;
        return Stream.concat(
                Stream.of(Json.object(
                        "id",
                        "cluster",
                        "type",
                        "cluster",
                        "name",
                        Cluster.NAME,
                        "nodes",
                        count,
                        "quorate",
                        quorate,
                        "version",
                        count)),
                Cluster.NODES.stream()
                        .map(node -> Json.object(
                                "id",
                                "node/" + node,
                                "type",
                                "node",
                                "name",
                                node,
                                "nodeid",
                                Cluster.NODES.indexOf(node) + 1,
                                "ip",
                                Cluster.address(node),
                                "level",
                                "",
                                "local",
                                Cluster.NODES.indexOf(node) == 0,
                                "online",
                                cluster.online(node))));
    }

    private List<ObjectNode> resources(Call call) {
        Predicate<String> wanted = type -> call.find("type").orElse(type).equals(type);
        var found = new ArrayList<ObjectNode>();
        cluster.part(Pools.class).names().stream()
                .filter(pool -> wanted.test("pool") && call.can("/pool/" + pool, "Pool.Audit"))
                .forEach(pool -> found.add(Json.object("id", "/pool/" + pool, "type", "pool", "pool", pool)));
        cluster.part(GuestControls.class)
                .listing()
                .filter(guest -> wanted.test("vm")
                        && call.can("/vms/" + guest.path("vmid").asText(), "VM.Audit"))
                .forEach(guest -> found.add(seen(guest)));
        Cluster.NODES.stream()
                .filter(node -> wanted.test("node"))
                .forEach(node -> found.add(NodeStatus.summary(call, node)));
        Storages storages = cluster.part(Storages.class);
        storages.config().all().keySet().stream()
                .filter(storage -> wanted.test("storage") && call.can("/storage/" + storage, "Datastore.Audit"))
                .forEach(storage ->
                        storages.nodes(storage).forEach(node -> found.add(seen(storages.summary(node, storage)))));
        return found;
    }

    private ObjectNode seen(ObjectNode resource) {
        return cluster.online(resource.path("node").asText()) ? resource : resource.put("status", "unknown");
    }

    private int nextId(Call call) {
        if (call.has("vmid")) {
            if (guests.find(call.vmid()).isPresent()) {
                throw ApiError.parameter("vmid", "VM " + call.vmid() + " already exists");
            }
            return call.vmid();
        }
        JsonNode range = cluster.part(Datacenter.class).options().path("next-id");
        int lower = range.path("lower").asInt(100);
        int upper = range.path("upper").asInt(1_000_000);
        return IntStream.range(lower, upper)
                .filter(id -> guests.find(id).isEmpty())
                .findFirst()
                .orElseThrow(
                        () -> ApiError.failure("unable to get any free VMID in range [" + lower + ", " + upper + "]"));
    }
}
