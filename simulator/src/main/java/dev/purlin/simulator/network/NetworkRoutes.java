package dev.purlin.simulator.network;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Formats;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Locks;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The routes under {@code /nodes/{node}/network}. Open vSwitch is not installed. */
public final class NetworkRoutes {
    private static final String LIST = "/nodes/{node}/network";
    private static final String ITEM = LIST + "/{iface}";
    private static final String NODE = "/nodes/{node}";
    private static final String TYPES = "bridge|bond|eth|alias|vlan|fabric|OVSBridge|OVSBond|OVSPort|OVSIntPort|vnet";
    private static final List<String> FAMILIES = List.of("", "6");
    private static final List<String> MEMBERS = List.of("bridge_ports", "slaves");
    private static final Schema OPTIONS = Schema.of(
            "type!:" + TYPES + "|unknown " + """
            iface!:pve-iface(2..20) comments comments6 autostart:bool mtu:int(1280..65520)
            cidr:CIDRv4 gateway:ipv4 cidr6:CIDRv6 gateway6:ipv6
            address:ipv4>netmask netmask:mask>address address6:ipv6>netmask6 netmask6:int(0..128)>address6
            bridge_vlan_aware:bool bridge_vids:vlans-list bridge_ports:pve-iface-list
            slaves:pve-iface-list bond-primary:pve-iface bond_xmit_hash_policy:layer2|layer2+3|layer3+4
            bond_mode:balance-rr|active-backup|balance-xor|broadcast|802.3ad|balance-tlb|balance-alb|balance-slb|lacp-balance-slb|lacp-balance-tcp
            vlan-raw-device:pve-iface vlan-id:int(1..4094)
            """,
            Map.of(
                    "mask",
                    Type.format(
                            "IP netmask",
                            text -> Formats.isIpv4(text)
                                    && Formats.number(text).toString(2).matches("0|(?=.{32})1+0*")),
                    "vlans",
                    Type.parsedBy(NetworkRoutes::checkVlans)));

    private final Interfaces interfaces;

    private final Function<Call, Stream<ObjectNode>> vnets;

    private NetworkRoutes(Interfaces interfaces, Function<Call, Stream<ObjectNode>> vnets) {
        this.vnets = vnets;
        this.interfaces = interfaces;
    }

    public static void register(Routes routes, Cluster cluster, Function<Call, Stream<ObjectNode>> vnets) {
        new NetworkRoutes(cluster.part(Interfaces.class), vnets).register(routes);
    }

    private void register(Routes routes) {
        routes.get(LIST)
                .anyUser()
                .takes("type:" + TYPES + "|any_bridge|any_local_bridge")
                .returns(call -> Stream.concat(
                        list(call), call.text("type").equals("any_bridge") ? vnets.apply(call) : Stream.empty()));
        routes.get(ITEM)
                .needs(NODE, "Sys.Audit")
                .takes("iface!:pve-iface")
                .returns(call -> show(call, call.text("iface"), existing(interfaces.shown(call.node()).stanzas, call)));
        routes.post(LIST).needs(NODE, "Sys.Modify").takes(OPTIONS).does(call -> stage(call, all -> create(all, call)));
        routes.put(ITEM)
                .needs(NODE, "Sys.Modify")
                .takes(OPTIONS)
                .takes("delete:pve-configid-list")
                .does(call -> stage(call, all -> update(all, call)));
        routes.delete(ITEM)
                .needs(NODE, "Sys.Modify")
                .takes("iface!:pve-iface")
                .does(call -> stage(call, all -> {
                    existing(all, call);
                    all.remove(call.text("iface"));
                }));
        routes.delete(LIST).needs(NODE, "Sys.Modify").does(call -> interfaces.revert(call.node()));
        routes.put(LIST)
                .needs(NODE, "Sys.Modify")
                .takes("regenerate-frr:bool")
                .returns(call -> call.task("srvreload", "networking", task -> interfaces.reload(call.node())));
    }

    private Stream<ObjectNode> list(Call call) {
        String changes = interfaces.changes(call.node());
        if (!changes.isEmpty()) {
            call.attach("changes", changes);
        }
        String wanted = call.text("type").replaceFirst("any_(local_)?", "");
        return interfaces.shown(call.node()).stanzas.entrySet().stream()
                .map(entry -> show(call, entry.getKey(), entry.getValue()).put("iface", entry.getKey()))
                .filter(entry -> wanted.isEmpty() || entry.path("type").asText().equals(wanted))
                .filter(entry -> !entry.path("type").asText().equals("bridge")
                        || call.can(
                                "/sdn/zones/localnetwork/" + entry.path("iface").asText(), "SDN.Audit", "SDN.Use"));
    }

    private ObjectNode show(Call call, String name, ObjectNode stanza) {
        boolean up = interfaces
                .running(call.node(), name)
                .filter(running -> running.has("autostart"))
                .isPresent();
        return up ? stanza.deepCopy().put("active", 1) : stanza.deepCopy();
    }

    private void stage(Call call, Consumer<Map<String, ObjectNode>> edit) {
        call.cluster()
                .part(Locks.class)
                .file("/etc/network/.pve-interfaces.lock", 10, () -> interfaces.stage(call.node(), edit));
    }

    private static void create(Map<String, ObjectNode> all, Call call) {
        if (all.putIfAbsent(call.text("iface"), Json.object()) != null) {
            throw ApiError.parameter("iface", "interface already exists");
        }
        ApiError.failIf(
                call.text("type").startsWith("OVS"),
                "Open VSwitch is not installed (need package 'openvswitch-switch')");
        update(all, call);
    }

    private static void update(Map<String, ObjectNode> all, Call call) {
        ObjectNode stanza = existing(all, call);
        all.forEach((name, other) -> {
            if (!name.equals(call.text("iface"))) {
                refuseDuplicates(call, name, other);
            }
        });
        stanza.remove(call.list("delete"));
        stanza.setAll(call.options("iface"));
        // Methods and families follow from this request alone, whatever the stanza held.
        ArrayNode families = stanza.putArray("families");
        for (String family : FAMILIES) {
            String[] cidr = address(call, family);
            stanza.put("method" + family, cidr.length == 2 ? "static" : "manual");
            if (cidr.length == 2) {
                stanza.put("address" + family, cidr[0]).put("netmask" + family, cidr[1]);
                families.add("inet" + family);
            } else if (call.list("delete").contains("cidr" + family)) {
                stanza.remove(List.of("address" + family, "netmask" + family));
            }
        }
        if (families.isEmpty()) {
            families.add("inet");
        }
    }

    /** The address that was sent and its prefix length, in either form; or nothing. */
    private static String[] address(Call call, String family) {
        String key = "address" + family;
        ApiError.refuseIf(call.has(key) && call.has("cidr" + family), key, key + " conflicts with cidr" + family);
        String[] parts = call.find(key)
                .map(ip -> new String[] {
                    ip,
                    family.isEmpty()
                            ? Integer.toString(
                                    Formats.number(call.text("netmask")).bitCount())
                            : call.text("netmask6")
                })
                .orElseGet(() -> call.text("cidr" + family).split("/", -1));
        if (parts.length == 2 && !family.isEmpty()) {
            HostAddress.check(parts[0]);
        }
        return parts;
    }

    private static void refuseDuplicates(Call call, String name, ObjectNode other) {
        for (String family : FAMILIES) {
            if (call.has("gateway" + family) && other.has("gateway" + family)) {
                throw ApiError.parameter(
                        "gateway" + family,
                        "Default " + (family.isEmpty() ? "" : "ipv6 ") + "gateway already exists on interface '" + name
                                + "'.");
            }
        }
        List<String> used = MEMBERS.stream()
                .flatMap(key -> Json.list(other.path(key)).stream())
                .toList();
        for (String key : MEMBERS) {
            call.list(key).stream().filter(used::contains).findFirst().ifPresent(port -> {
                throw ApiError.parameter(key, port + " is already used on interface '" + name + "'.");
            });
        }
    }

    private static ObjectNode existing(Map<String, ObjectNode> all, Call call) {
        return Optional.ofNullable(all.get(call.text("iface")))
                .orElseThrow(() -> ApiError.parameter("iface", "interface does not exist"));
    }

    private static void checkVlans(String text) {
        ApiError.failIf(!text.matches("\\d{1,9}(-\\d{1,9})?"), "invalid VLAN configuration '" + text + "'");
        int[] ends = Stream.of(text.split("-", -1)).mapToInt(Integer::parseInt).toArray();
        IntStream.of(ends).forEach(tag -> ApiError.failIf(tag < 2 || tag > 4094, "invalid VLAN tag '" + tag + "'"));
        ApiError.failIf(
                ends.length == 2 && ends[0] >= ends[1], "VLAN range must go from lower to higher tag '" + text + "'");
    }
}
