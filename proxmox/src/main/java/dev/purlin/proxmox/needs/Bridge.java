package dev.purlin.proxmox.needs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Address;
import dev.purlin.kit.Lack;
import dev.purlin.kit.Look;
import dev.purlin.kit.value.Json;
import dev.purlin.proxmox.client.Demands;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.ProxmoxException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A bridge or a vnet, as one node sees it. */
public record Bridge(Proxmox proxmox, String node, String name) {
    /** Provided by a resource that applies the SDN's configuration. */
    public static final Address APPLIED = Address.of("applied SDN");

    private static final String VNETS = "cluster/sdn/vnets";
    private static final int MOST_WITNESSES = 10;

    /** What a resource that makes it provides; the node is empty while it is not known. */
    public static Address named(String node, String name) {
        return Address.of("bridge", node, name);
    }

    /** The path of a vnet, or of a local bridge if no vnet of the name can be seen. */
    public static String path(Proxmox proxmox, Look look, String name) {
        return "/sdn/zones/" + zoneOf(proxmox, look, name).orElse("localnetwork") + "/" + name;
    }

    private static Optional<String> zoneOf(Proxmox proxmox, Look look, String vnet) {
        return look.awaited(Address.of(VNETS, vnet))
                .map(inputs -> inputs.get("zone").text())
                .or(() -> vnets(proxmox, look)
                        .valueStream()
                        .filter(row -> row.path("vnet").asText().equals(vnet))
                        .map(row -> row.path("zone").asText())
                        .findFirst());
    }

    private static JsonNode vnets(Proxmox proxmox, Look look) {
        try {
            return look.once(VNETS, () -> proxmox.at(VNETS).get());
        } catch (ProxmoxException e) {
            return Json.array();
        }
    }

    /** The right to plug into it, or into one VLAN of it. The zone of a vnet that the caller may only use is hidden. */
    public Privilege using(Look look, Optional<String> vlan) {
        Privilege privilege = Privilege.on(
                proxmox, path(proxmox, look, name) + vlan.map(tag -> "/" + tag).orElse(""), "SDN.Use");
        return zoneOf(proxmox, look, name).isEmpty() && mayBeVnet(look) ? privilege.listed() : privilege;
    }

    private boolean mayBeVnet(Look look) {
        try {
            return !Demands.answers(proxmox, look, node)
                    || "vnet".equals(usable(look).get(name));
        } catch (ProxmoxException e) {
            return true;
        }
    }

    private Map<String, String> usable(Look look) {
        return look.once(
                "bridges of " + node,
                () -> proxmox.at("nodes/{}/network", node)
                        .with("type", "any_bridge")
                        .get()
                        .valueStream()
                        .collect(Collectors.toMap(
                                row -> row.path("iface").asText(),
                                row -> row.path("type").asText())));
    }

    public Optional<Lack> lack(Look look) {
        if (!Demands.answers(proxmox, look, node)
                || usable(look).containsKey(name)
                || look.awaits(named(node, name), named("", name), Address.of(VNETS, name))
                || !Privilege.on(proxmox, path(proxmox, look, name), "SDN.Use", "SDN.Audit")
                        .isHeld(look)) {
            return Optional.empty();
        }
        if (zoneOf(proxmox, look, name).isPresent()) {
            return Optional.of(Lack.of("names the vnet " + name + ", which " + node
                            + " does not have; apply the SDN, and check the zone's nodes"))
                    .filter(lack -> !look.awaits(APPLIED));
        }
        return Optional.of(Lack.of("names the bridge " + name + ", which " + node + " does not have")
                        .among(name, usable(look).keySet()))
                .filter(lack -> !inUse(look).contains(name));
    }

    /** The API lists no bridge that is defined outside /etc/network/interfaces, but a running VM shows that it is there. */
    private Set<String> inUse(Look look) {
        return look.once(
                "bridges in use on " + node,
                () -> proxmox.at("nodes/{}/qemu", node)
                        .get()
                        .valueStream()
                        .filter(vm -> vm.path("status").asText().equals("running"))
                        .limit(MOST_WITNESSES)
                        .flatMap(vm -> proxmox
                                .at(
                                        "nodes/{}/qemu/{}/config",
                                        node,
                                        vm.path("vmid").asText())
                                .with("current", true)
                                .find()
                                .stream())
                        .flatMap(JsonNode::propertyStream)
                        .filter(key -> key.getKey().matches("net\\d+"))
                        .flatMap(card -> PropertyString.parse(card.getValue(), "").get("bridge").stream())
                        .collect(Collectors.toSet()));
    }
}
