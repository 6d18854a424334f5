package dev.purlin.simulator.sdn;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Formats;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.PropertyString;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.SectionRoutes;
import dev.purlin.simulator.core.Sections;
import dev.purlin.simulator.core.Type;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Subnets. One is created by its CIDR, and then goes by {@code <zone>-<network>-<mask>}. */
final class Subnets {
    private static final Schema RANGE = Schema.of("start-address!:ip end-address!:ip");
    private static final Schema KEYS = Schema.of(
            "gateway:ip snat:bool dnszoneprefix:dns-name dhcp-dns-server:ip dhcp-range:[range]",
            Map.of("range", Type.properties(RANGE)));

    private final Sdn sdn;
    private final Vnets vnets;

    Subnets(Cluster cluster) {
        sdn = cluster.part(Sdn.class);
        vnets = cluster.part(Vnets.class);
    }

    void register(Routes routes) {
        String all = "/cluster/sdn/vnets/{vnet}/subnets";
        String one = all + "/{subnet}";
        SectionRoutes file = Sdn.routes(sdn.subnets.edited, "subnet", "subnet!")
                .keys(KEYS)
                .onUpdate((call, id, subnet) -> check(call, id, subnet.put("vnet", call.text("vnet"))));
        routes.get(all)
                .anyUser()
                .takes(Sdn.VIEWS)
                .returns(call -> view(call).all().values().stream()
                        .filter(subnet -> subnet.get("vnet").asText().equals(call.text("vnet"))));
        routes.get(one).anyUser().takes(Sdn.VIEWS).returns(call -> {
            ObjectNode subnet = view(call).get(call.text("subnet"));
            ApiError.refuseIf(!subnet.get("vnet").asText().equals(call.text("vnet")), "vnet", "wrong vnet");
            return subnet;
        });
        routes.post(all)
                .anyUser()
                .takes(KEYS.and("subnet!:CIDR type!:subnet| lock-token"))
                .does(call -> write(call, "create", () -> create(call)));
        routes.put(one)
                .anyUser()
                .takes(file.updateSchema())
                .does(call -> write(call, "update", () -> file.update(call)));
        routes.delete(one).anyUser().takes("lock-token").does(call -> write(call, "delete", () -> delete(call)));
    }

    private void write(Call call, String verb, Runnable body) {
        vnets.reach(call, Sdn.ALLOCATE);
        sdn.write(call, verb + " sdn subnet object failed", body);
    }

    private void create(Call call) {
        String zone = sdn.vnets.edited.get(call.text("vnet")).get("zone").asText();
        String id = zone + "-" + call.text("subnet").replace('/', '-');
        ApiError.failIf(sdn.subnets.edited.has(id), "sdn subnet object ID '" + id + "' already defined");
        ObjectNode subnet = call.options("subnet", "lock-token").put("vnet", call.text("vnet"));
        check(call, id, subnet);
        sdn.subnets.edited.put(id, subnet);
    }

    /** Only the address manager of a zone that has one notices that a subnet is missing. */
    private void delete(Call call) {
        ObjectNode zone = sdn.zones.edited.get(
                sdn.vnets.edited.get(call.text("vnet")).path("zone").asText());
        ApiError.failIf(
                sdn.subnets.edited.all().remove(call.text("subnet")) == null && zone.has("ipam"),
                "zone '' doesn't exist in IPAM DB");
    }

    private Sections view(Call call) {
        vnets.reach(call, Sdn.READ);
        Sections view = sdn.subnets.view(call, "subnet");
        view.all().forEach((id, subnet) -> {
            String[] parts = id.split("-", 3);
            subnet.setAll(
                    Json.object("id", id, "cidr", cidr(id), "zone", parts[0], "network", parts[1], "mask", parts[2]));
            subnet.set("dhcp-range", Json.of(ranges(subnet)));
        });
        return view;
    }

    private void check(Call call, String id, ObjectNode subnet) {
        ApiError.refuseIf(
                sdn.vnets.edited.get(call.text("vnet")).path("vlanaware").asInt() == 1,
                "vnet",
                "you can't add a subnet on a vlanaware vnet");
        Prefix prefix = Prefix.of(cidr(id));
        String outside = " is not in subnet " + cidr(id);
        String gateway = subnet.path("gateway").asText();
        boolean pointToPoint = Formats.isIpv4(gateway) && id.endsWith("-32");
        ApiError.refuseIf(
                !gateway.isEmpty() && !pointToPoint && !prefix.contains(gateway), "gateway", gateway + outside);
        var taken = new HashMap<BigInteger, BigInteger>();
        for (ObjectNode range : ranges(subnet)) {

            BigInteger start = Formats.number(range.get("start-address").asText());
            BigInteger end = Formats.number(range.get("end-address").asText());
            ApiError.refuseIf(
                    start.compareTo(end) > 0,
                    "dhcp-range",
                    "start-address " + range.get("start-address").asText() + " must be smaller than end-address "
                            + range.get("end-address").asText());
            for (String key : List.of("start-address", "end-address")) {
                String ip = range.get(key).asText();
                ApiError.refuseIf(!prefix.contains(ip), "dhcp-range", key + " " + ip + outside);
            }
            taken.forEach((from, to) -> ApiError.refuseIf(
                    from.compareTo(end) <= 0 && start.compareTo(to) <= 0,
                    "dhcp-range",
                    "dhcp ranges must not overlap"));
            taken.put(start, end);
        }
    }

    private static List<ObjectNode> ranges(JsonNode subnet) {
        return Json.list(subnet.path("dhcp-range")).stream()
                .map(range -> PropertyString.parse(RANGE, range))
                .toList();
    }

    private static String cidr(String id) {
        return id.split("-", 2)[1].replace('-', '/');
    }
}
