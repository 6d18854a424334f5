package dev.purlin.proxmox.sdn;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Unlisted;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Section;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;

@Doc("Lists the SDN zones, with their edits that are not yet applied.")
record GetZones(
        @Doc("Only zones of this kind.") @OneOf({"simple", "vlan", "qinq", "vxlan", "evpn", "faucet"})
        Optional<String> type) {
    /** The properties of all kinds. The name goes by {@code id} here, so the last component hides the resources'. */
    record Item(
            @Doc("The zone's name.") String id,
            @Doc("The kind of zone.") String type,
            @Inline SimpleZone simple,
            @Inline QinqZone qinq,
            @Inline VxlanZone vxlan,
            @Inline EvpnZone evpn,
            @Unlisted @Key @Param("zone") String resourceId) {}

    record Result(
            @Doc("Always `sdn_zones`.") String id,
            @Doc("The zones, sorted by name.") List<Item> zones) {}

    static Result find(Proxmox proxmox, GetZones query) {
        var states = new HashMap<String, String>();
        proxmox.at(Zones.PATH)
                .with("pending", true)
                .get()
                .forEach(zone -> states.put(
                        zone.path("zone").asText(), zone.path("state").asText("")));
        String type = query.type().orElse("");
        return new Result(
                "sdn_zones",
                Section.of(Item.class, "SDN zone", Zones.PATH).all(proxmox, Item.class).stream()
                        .filter(zone -> type.isEmpty() || zone.type().equals(type))
                        .map(zone -> zone.type().equals("qinq") ? zone : Records.with(zone, "serviceVlanProtocol", ""))
                        .map(zone -> Zones.withState(zone, states.getOrDefault(zone.id(), "")))
                        .toList());
    }
}
