package dev.purlin.simulator.sdn;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.SectionRoutes;
import java.util.Set;

/** Virtual networks, held to the rules of their zone's type. */
final class Vnets {
    private static final int LARGEST_VLAN = 4096;
    private static final Set<String> TUNNELLED = Set.of("vxlan", "evpn");

    private final Sdn sdn;

    Vnets(Cluster cluster) {
        sdn = cluster.part(Sdn.class);
    }

    void register(Routes routes) {
        routes.get("/cluster/sdn/vnets")
                .anyUser()
                .takes(Sdn.VIEWS)
                .returns(call -> sdn.vnets.view(call, "vnet").all().values().stream()
                        .filter(vnet -> call.can(path(vnet, vnet.get("vnet").asText()), Sdn.READ)));
        routes.get("/cluster/sdn/vnets/{vnet}").anyUser().takes(Sdn.VIEWS).returns(call -> {
            reach(call, Sdn.READ);
            return sdn.vnets.view(call, "vnet").get(call.text("vnet"));
        });
        SectionRoutes writes = Sdn.routes(sdn.vnets.edited, "vnet", "vnet!:" + Zones.ID)
                .keys(Schema.of("zone! type:vnet| tag:int(1..16777215) vlanaware:bool isolate-ports:bool"
                        + " alias:~(?i)[(-_\\w\\s]*~(..256)"))
                .onCreate(this::check)
                .onUpdate((call, id, vnet) -> {
                    ApiError.refuseIf(
                            hasSubnets(id)
                                    && !vnet.path("zone")
                                            .equals(sdn.vnets.edited.get(id).path("zone")),
                            "zone",
                            "can't change zone if subnets exist");
                    check(call, id, vnet);
                })
                .onDelete((call, id, vnet) ->
                        ApiError.refuseIf(hasSubnets(id), "vnet", "Can't delete vnet if subnets exists"));
        sdn.serveWrites(
                routes,
                "vnet",
                writes,
                call -> call.need("/sdn/zones/{zone}", Sdn.ALLOCATE),
                call -> reach(call, Sdn.ALLOCATE));
    }

    /** The call's vnet as edited, if the caller has any of the privileges on it. */
    ObjectNode reach(Call call, String... anyOf) {
        ObjectNode vnet = sdn.vnets.edited.get(call.text("vnet"));
        call.needAny(path(vnet, call.text("vnet")), anyOf);
        return vnet;
    }

    private static String path(JsonNode vnet, String id) {
        return "/sdn/zones/" + vnet.path("zone").asText(vnet.at("/pending/zone").asText()) + "/" + id;
    }

    private void check(Call call, String id, ObjectNode vnet) {
        vnet.put("type", "vnet");
        // The alias is checked again when the file is read, and then only ASCII passes.
        if (!vnet.path("alias").asText().matches("\\p{ASCII}*")) {
            vnet.remove("alias");
        }
        ApiError.failIf(
                !sdn.zones.edited.has(vnet.path("zone").asText()),
                ApiError.at(
                        "cannot lookup undefined type!",
                        "API2/Network/SDN/Vnets.pm line " + (sdn.vnets.edited.has(id) ? 402 : 326)));
        String type = zoneType(vnet);
        boolean tunnelled = TUNNELLED.contains(type);
        boolean aware = vnet.path("vlanaware").asInt() == 1;
        int tag = vnet.path("tag").asInt();
        ApiError.refuseIf(type.equals("simple") && tag > 0, "tag", "vlan tag is not allowed on simple zone");
        ApiError.refuseIf(type.equals("vlan") && tag == 0, "tag", "missing vlan tag");
        ApiError.refuseIf(tunnelled && tag == 0, "tag", "missing vxlan tag");
        ApiError.refuseIf(
                !tunnelled && tag > LARGEST_VLAN,
                "tag",
                type.equals("qinq") ? "VLAN tag maximal value is 4096" : "vlan tag max value is 4096");
        ApiError.refuseIf(type.equals("evpn") && aware, "vlan-aware", "vlan-aware option can't be enabled with evpn");
        ApiError.refuseIf(aware && hasSubnets(id), "vlanaware", "vlanaware vnet is not compatible with subnets");
        sdn.vnets.edited.all().forEach((name, other) -> {
            boolean sharesTags = tunnelled
                    ? TUNNELLED.contains(zoneType(other))
                    : !type.equals("simple") && other.path("zone").equals(vnet.path("zone"));
            ApiError.refuseIf(
                    sharesTags && !name.equals(id) && other.path("tag").asInt() == tag,
                    "tag",
                    clash(type, tag, name, other.path("zone").asText()));
        });
    }

    private static String clash(String type, int tag, String vnet, String zone) {
        return switch (type) {
            case "vlan" -> "tag " + tag + " already exist in vnet " + vnet;
            case "qinq" ->
                (tag == 0 ? "tag-less vnet already exists" : "tag " + tag + " already exist") + " in zone " + zone
                        + " vnet " + vnet;
            default -> "vxlan tag " + tag + " already exist in vnet " + vnet + " in zone " + zone + " ";
        };
    }

    private String zoneType(JsonNode vnet) {
        return sdn.zones.edited.get(vnet.path("zone").asText()).get("type").asText();
    }

    private boolean hasSubnets(String id) {
        return sdn.subnets.having("vnet", id).findAny().isPresent();
    }
}
