package dev.purlin.simulator.sdn;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Digest;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.Sections;
import dev.purlin.simulator.core.Type;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Fabrics and their nodes, which share one file and so one digest. */
final class Fabrics {
    static final String ID = "~[a-zA-Z0-9][a-zA-Z0-9-]{0,6}[a-zA-Z0-9]~";

    private static final String FABRICS = "/cluster/sdn/fabrics/fabric";
    private static final String NODES = "/cluster/sdn/fabrics/node";
    private static final String WRITE = "protocol!:openfabric|ospf digest:string(..64) lock-token ";
    private static final String FABRIC = WRITE + "id!:" + ID
            + " ip_prefix:CIDRv4 ip6_prefix:CIDRv6 area hello_interval:int(1..600) csnp_interval:int(1..600)";
    private static final Schema NODE = Schema.of(
            WRITE + "node_id!:pve-node ip:ipv4 ip6:ipv6 interfaces:[interface]",
            Map.of("interface", Type.properties(FabricRules.INTERFACE)));

    private final Sdn sdn;
    private final Sections fabrics;
    private final Sections nodes;

    Fabrics(Cluster cluster) {
        sdn = cluster.part(Sdn.class);
        fabrics = sdn.fabrics.edited;
        nodes = sdn.fabricNodes.edited;
    }

    void register(Routes routes) {
        registerFabrics(routes);
        registerNodes(routes);
    }

    private void registerFabrics(Routes routes) {
        String one = FABRICS + "/{id}";
        String own = "/sdn/fabrics/{id}";
        routes.get(FABRICS).anyUser().takes(Sdn.VIEWS).returns(call -> listed(call, sdn.fabrics, "id"));
        routes.get(one).needsAny(own, Sdn.READ).returns(call -> shown(fabrics.get(call.text("id"))));
        routes.post(FABRICS)
                .needs("/sdn/fabrics", Sdn.ALLOCATE)
                .takes(FABRIC)
                .does(call -> write(call, "adding fabric", () -> {
                    String id = call.text("id");
                    ApiError.failIf(fabrics.has(id), "fabric '" + id + "' already exists in config");
                    store(call, fabrics, id, Json.object());
                }));
        routes.put(one)
                .needs(own, Sdn.ALLOCATE)
                .takes(FABRIC + " delete:[hello_interval|csnp_interval|area]")
                .does(call -> write(
                        call,
                        "updating fabric",
                        () -> store(call, fabrics, call.text("id"), fabrics.get(call.text("id")))));
        routes.delete(one)
                .needs(own, Sdn.ALLOCATE)
                .takes("lock-token")
                .does(call -> write(call, "deleting fabric", () -> deleteFabric(call.text("id"))));
    }

    private void registerNodes(Routes routes) {
        String all = NODES + "/{fabric_id}";
        String one = all + "/{node_id}";
        String own = "/sdn/fabrics/{fabric_id}";
        Consumer<Call> writer = call -> {
            call.need(own, Sdn.ALLOCATE);
            call.need("/nodes/{node_id}", "Sys.Modify");
        };
        routes.get(NODES).anyUser().takes(Sdn.VIEWS).returns(call -> listed(call, sdn.fabricNodes, "fabric_id"));
        routes.get(one)
                .needsAny(own, Sdn.READ)
                .needsAny("/nodes/{node_id}", "Sys.Audit", "Sys.Modify")
                .returns(call -> shown(node(call)));
        routes.post(all)
                .allows(writer)
                .takes(NODE)
                .does(call -> write(call, "adding node", () -> {
                    ApiError.failIf(
                            nodes.has(nodeId(call)),
                            "node '" + call.text("node_id") + "' already exists in config for fabric "
                                    + call.text("fabric_id"));
                    store(
                            call,
                            nodes,
                            nodeId(call),
                            Json.object("fabric_id", call.text("fabric_id"), "interfaces", List.of()));
                }));
        routes.put(one)
                .allows(writer)
                .takes(NODE.and("delete:[interfaces|ip|ip6]"))
                .does(call -> write(call, "updating node", () -> store(call, nodes, nodeId(call), node(call))));
        routes.delete(one)
                .allows(writer)
                .takes("lock-token")
                .does(call -> write(call, "deleting node", () -> nodes.all().remove(nodeId(call), node(call))));
    }

    /** The whole configuration is checked before it is written. */
    private void store(Call call, Sections file, String id, ObjectNode old) {
        ApiError.failIf(
                old.has("protocol") && !old.get("protocol").asText().equals(call.text("protocol")),
                FabricRules.MISMATCH);
        ObjectNode section = old.deepCopy().setAll(call.options("lock-token"));
        file.put(id, section.remove(call.list("delete")));
        try {
            FabricRules.check(fabrics, nodes);
        } catch (ApiError e) {
            file.all().compute(id, (name, refused) -> old.has("protocol") ? old : null);
            throw e;
        }
    }

    /** Its nodes go with it. */
    private void deleteFabric(String id) {
        fabrics.get(id);
        Map.of("EVPN controller", sdn.controllers, "VXLAN zone", sdn.zones)
                .forEach((noun, file) -> file.having("fabric", id).findFirst().ifPresent(user -> {
                    throw ApiError.failure("this fabric is still used in the " + noun + " \"" + user + "\"");
                }));
        fabrics.all().remove(id);
        nodes.all().keySet().removeIf(node -> node.startsWith(id + "_"));
    }

    private Stream<ObjectNode> listed(Call call, Staged file, String fabricKey) {
        return file.view(call, fabricKey).all().values().stream()
                .filter(entry -> call.can("/sdn/fabrics/" + entry.get(fabricKey).asText(), Sdn.READ))
                .map(this::shown);
    }

    private ObjectNode node(Call call) {
        return ApiError.found(
                nodes.all().get(nodeId(call)),
                "node '" + call.text("node_id") + "' does not exist in fabric '" + call.text("fabric_id") + "'");
    }

    private String nodeId(Call call) {
        return fabrics.get(call.text("fabric_id")).get("id").asText() + "_" + call.text("node_id");
    }

    private void write(Call call, String action, Runnable body) {
        sdn.write(call, action + " failed", () -> {
            call.checkDigest(digest());
            body.run();
        });
    }

    private ObjectNode shown(ObjectNode section) {
        return section.deepCopy().put("digest", digest());
    }

    private String digest() {
        return Digest.of(List.of(fabrics.all(), nodes.all()));
    }
}
