package dev.purlin.simulator.sdn;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Digest;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.SectionRoutes;
import dev.purlin.simulator.core.Type;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Zones, and the controllers and DNS servers that they name. */
final class Zones {
    static final String ID = "~[a-zA-Z][a-zA-Z0-9]*[a-zA-Z0-9]~(2..8)";

    private static final String BRIDGE = "bridge! bridge-disable-mac-learning:bool";
    private static final String PORT = " vxlan-port:int(1..65536)";
    private static final String ONE_SOURCE = "must have exactly one of peers / fabric defined";
    private static final Schema EVPN = Schema.of(
            "controller! vrf-vxlan!:int(1..16777215) exitnodes:pve-node-list exitnodes-primary:pve-node"
                    + " exitnodes-local-routing:bool advertise-subnets:bool disable-arp-nd-suppression:bool"
                    + " bridge-disable-mac-learning:bool mac:mac-addr rt-import:target-list" + PORT,
            Map.of("target", Type.format("bgp route-target", text -> text.matches("\\d{1,10}:\\d{1,10}"))));

    private final Sdn sdn;
    private final String peers;

    Zones(Cluster cluster) {
        sdn = cluster.part(Sdn.class);
        peers = cluster.majorVersion() < 9 ? "peers!:ip-list" : "peers:ip-list fabric:" + Fabrics.ID;
    }

    void register(Routes routes) {
        SectionRoutes zones = Sdn.routes(sdn.zones.edited, "zone", "zone!:" + ID)
                .keys(Schema.of("nodes:pve-node-list mtu:int ipam dns reversedns dnszone:dns-name"))
                .type("simple", Schema.of("dhcp:dnsmasq|"))
                .type("vlan", Schema.of(BRIDGE))
                .type("qinq", Schema.of(BRIDGE + " tag!:int(0..) vlan-protocol:802.1q|802.1ad"))
                .type("vxlan", Schema.of(peers + PORT))
                .type("evpn", EVPN)
                .onCreate(this::checkZone)
                .onUpdate((call, id, zone) -> {
                    ApiError.refuseIf(
                            !zone.path("ipam").equals(sdn.zones.edited.get(id).path("ipam"))
                                    && sdn.subnets.edited.all().keySet().stream()
                                            .anyMatch(subnet -> subnet.startsWith(id + "-")),
                            "ipam",
                            "can't change ipam if a subnet is already defined in this zone");
                    checkZone(call, id, zone);
                })
                .onDelete((call, id, zone) -> unused(
                        sdn.vnets.having("zone", id), "zone " + id + " is used by vnet ", "Zones/Plugin.pm line 149"));
        serve(routes, "zone", sdn.zones, zones, "evpn|qinq|simple|vlan|vxlan");

        SectionRoutes controllers = Sdn.routes(
                        sdn.controllers.edited, "controller", "controller!:~[a-zA-Z][a-zA-Z0-9_-]*[a-zA-Z0-9]~(2..64)")
                .type("evpn", Schema.of("asn!:int(0..4294967295) " + peers))
                .onCreate(this::checkController)
                .onUpdate(this::checkController)
                .onDelete((call, id, controller) -> unused(
                        sdn.zones.having("controller", id),
                        "controller " + id + " is used by ",
                        "Controllers/EvpnPlugin.pm line 476"));
        serve(routes, "controller", sdn.controllers, controllers, "evpn|");

        Consumer<Call> allocates = call -> call.need("/sdn/dns", Sdn.ALLOCATE);
        Sdn.routes(sdn.dns, "dns", "dns!:~[a-zA-Z][a-zA-Z0-9]*[a-zA-Z0-9]~")
                .type("powerdns", Schema.of("url! key! ttl:int"))
                .allows(allocates, allocates)
                .serve(routes, "/cluster/sdn/dns");
    }

    private void serve(Routes routes, String noun, Staged file, SectionRoutes writes, String types) {
        String all = "/sdn/" + noun + "s";
        String one = all + "/{" + noun + "}";
        routes.get("/cluster" + all)
                .anyUser()
                .takes(Sdn.VIEWS + " type:" + types)
                .returns(call -> file.view(call, noun).all().values().stream()
                        .filter(entry -> call.can(all + "/" + entry.get(noun).asText(), Sdn.READ))
                        .filter(entry ->
                                !call.has("type") || entry.get("type").asText().equals(call.text("type"))));
        routes.get("/cluster" + one)
                .needs(one, Sdn.ALLOCATE)
                .takes(Sdn.VIEWS)
                .returns(call -> file.view(call, noun).get(call.text(noun)));
        sdn.serveWrites(
                routes,
                noun,
                writes,
                call -> call.need(all, Sdn.ALLOCATE),
                call -> call.need(noun.equals("zone") ? one : all, Sdn.ALLOCATE));
    }

    /** The DNS and IPAM checks look at the request alone, so an update that sets dnszone must repeat dns. */
    private void checkZone(Call call, String id, ObjectNode zone) {
        for (String key : List.of("dns", "reversedns")) {
            ApiError.refuseIf(
                    !call.text(key).isEmpty() && !sdn.dns.has(call.text(key)), key, call.text(key) + " don't exist");
        }
        ApiError.refuseIf(call.has("dnszone") && !call.has("dns"), "dnszone", "missing dns server");
        ApiError.refuseIf(!call.text("ipam").matches("|pve"), "ipam", call.text("ipam") + " not existing");
        for (String key : List.of("nodes", "exitnodes")) {
            if (zone.has(key)) {
                zone.put(key, String.join(",", new TreeSet<>(Json.list(zone.get(key)))));
            }
        }
        String type = zone.get("type").asText();
        if (type.equals("vxlan")
                && zone.path("peers").asText().isEmpty()
                        == zone.path("fabric").asText().isEmpty()) {
            throw ApiError.parameters(Map.of("peers", ONE_SOURCE, "fabric", ONE_SOURCE));
        }
        if (type.equals("evpn")) {
            String controller = zone.get("controller").asText();
            ApiError.failIf(
                    !sdn.controllers.edited.has(controller),
                    at("controller " + controller + " don't exist", "Zones/EvpnPlugin.pm line 354"));
            String vrf = zone.get("vrf-vxlan").asText();
            unused(
                    sdn.zones.having("vrf-vxlan", vrf).filter(other -> !other.equals(id)),
                    "vrf-vxlan " + vrf + " is already declared in ",
                    "Zones/EvpnPlugin.pm line 368");
            zone.putIfAbsent(
                    "mac", Json.of("BC:24:11" + Digest.of(id).substring(0, 6).replaceAll("..", ":$0")));
        }
    }

    private void checkController(Call call, String id, ObjectNode controller) {
        ApiError.failIf(
                sdn.controllers.having("type", "evpn").anyMatch(other -> !other.equals(id)),
                at("only 1 global evpn controller can be defined", "Controllers/EvpnPlugin.pm line 491"));
        ApiError.failIf(
                controller.has("peers") == controller.has("fabric"),
                at(ONE_SOURCE, "Controllers/EvpnPlugin.pm line 498"));
    }

    private static String at(String text, String place) {
        return ApiError.at(text, "Network/SDN/" + place);
    }

    private static void unused(Stream<String> users, String complaint, String place) {
        users.findFirst().ifPresent(user -> {
            throw ApiError.failure(at(complaint + user, place));
        });
    }
}
