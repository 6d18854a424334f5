package dev.purlin.simulator.sdn;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Formats;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.PropertyString;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.Sections;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What must hold across all fabrics and their nodes. */
final class FabricRules {
    static final Schema INTERFACE = Schema.of("name!:pve-iface ip:CIDRv4 ip6:CIDRv6 hello_multiplier:int(2..100)");
    static final String MISMATCH = "node has a different protocol than the referenced fabric";

    private static final List<String> FAMILIES = List.of("ip", "ip6");

    private FabricRules() {}

    static void check(Sections fabrics, Sections nodes) {
        var areas = new HashSet<BigInteger>();
        var prefixes = new HashMap<Prefix, String>();
        fabrics.all().forEach((id, fabric) -> {
            checkProtocol(fabric, areas);
            ApiError.failIf(
                    !fabric.has("ip_prefix") && !fabric.has("ip6_prefix"),
                    "fabric '" + id + "' does not have an IP prefix configured");
            for (String family : FAMILIES) {
                String cidr = fabric.path(family + "_prefix").asText();
                if (!cidr.isEmpty()) {
                    prefixes.forEach((other, owner) -> ApiError.failIf(
                            other.overlaps(Prefix.of(cidr)),
                            "IP prefix " + cidr + " in fabric '" + id + "' overlaps with a prefix in fabric '" + owner
                                    + "'"));
                    prefixes.put(Prefix.of(cidr), id);
                }
            }
        });
        var interfaces = new HashSet<String>();
        var addresses = new HashSet<BigInteger>();
        for (ObjectNode node : nodes.all().values()) {
            ObjectNode fabric = fabrics.get(node.get("fabric_id").asText());
            ApiError.failIf(!node.get("protocol").equals(fabric.get("protocol")), MISMATCH);
            FAMILIES.forEach(family -> checkAddress(fabric, node, family, addresses));
            for (String text : Json.list(node.path("interfaces"))) {
                String name = PropertyString.parse(INTERFACE, text).get("name").asText();
                ApiError.failIf(
                        !interfaces.add(node.get("node_id").asText() + " " + name),
                        "interface is already in use by another fabric");
            }
        }
    }

    private static void checkProtocol(ObjectNode fabric, Set<BigInteger> areas) {
        boolean ospf = fabric.get("protocol").asText().equals("ospf");
        for (String key : ospf ? List.of("hello_interval", "csnp_interval") : List.of("area")) {
            ApiError.refuseIf(fabric.has(key), key, "property is not defined in schema for this protocol");
        }
        if (ospf) {
            String area = fabric.path("area").asText();
            ApiError.failIf(fabric.has("ip6_prefix"), "IPv6 is currently not supported for protocol ospf");
            ApiError.failIf(!area.matches("\\d{1,10}") && !Formats.isIpv4(area), "invalid area");
            ApiError.failIf(
                    !areas.add(Formats.isIpv4(area) ? Formats.number(area) : new BigInteger(area)),
                    "duplicate OSPF area");
        }
    }

    private static void checkAddress(ObjectNode fabric, ObjectNode node, String family, Set<BigInteger> taken) {
        String id = fabric.get("id").asText();
        String prefix = fabric.path(family + "_prefix").asText();
        String ip = node.path(family).asText();
        if (ip.isEmpty()) {
            ApiError.failIf(
                    !prefix.isEmpty(),
                    "node '" + id + "_" + node.get("node_id").asText()
                            + "' does not have an IP configured for this fabric prefix " + prefix);
            return;
        }
        ApiError.failIf(
                prefix.isEmpty(), "fabric '" + id + "' does not have an IP prefix configured for the node IP " + ip);
        ApiError.failIf(
                !Prefix.of(prefix).contains(ip),
                "node IP " + ip + " is outside the IP prefix " + prefix + " of the fabric");
        ApiError.failIf(!taken.add(Formats.number(ip)), "fabric " + id + " contains nodes with duplicated IPs");
    }
}
