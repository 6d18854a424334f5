package dev.purlin.proxmox.sdn;

import dev.purlin.kit.provider.Registry;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Section;
import java.util.Locale;
import java.util.function.Function;

/** The resources and functions of this package. */
public final class SdnFamily {
    private final Registry<Proxmox> registry;

    private SdnFamily(Registry<Proxmox> registry) {
        this.registry = registry;
    }

    public static void register(Registry<Proxmox> registry) {
        new SdnFamily(registry).registerAll();
    }

    private void registerAll() {
        zone("Simple", SimpleZone.class);
        zone("Vlan", VlanZone.class);
        zone("Qinq", QinqZone.class);
        zone("Vxlan", VxlanZone.class);
        zone("Evpn", EvpnZone.class);
        registry.filledFunction(token("sdn", "getZones"), GetZones.class, GetZones.Result.class, GetZones::find);

        registry.resource(token("sdn", "Vnet"), Vnet.class, Vnets::new);
        lookup(token("sdn", "getVnet"), Vnet.Get.class, Vnet.class, Vnet.SECTION);
        registry.filledFunction(
                token("sdn", "getVnets"),
                Vnet.GetAll.class,
                Vnet.All.class,
                (proxmox, query) -> new Vnet.All("sdn_vnets", Vnet.SECTION.all(proxmox, Vnet.Item.class)));

        registry.resource(token("sdn", "Subnet"), Subnet.class, Subnets::new);
        registry.filledFunction(
                token("sdn", "getSubnet"),
                Subnets.Get.class,
                Subnets.Found.class,
                (proxmox, query) -> new Subnets(proxmox).get(query));

        registry.resource(
                token("sdn/controller", "Evpn"),
                EvpnController.class,
                proxmox -> new SdnSections<>(proxmox, EvpnController.SECTION));
        lookup(
                token("sdn/controller", "getEvpn"),
                EvpnController.Get.class,
                EvpnController.class,
                EvpnController.SECTION);

        fabric("Openfabric", OpenFabric.class, OpenFabric.SECTION);
        fabric("Ospf", OspfFabric.class, OspfFabric.SECTION);
        fabricNode("Openfabric", OpenFabricNode.class, OpenFabricNode.SECTION, OpenFabricNode.Found.class);
        fabricNode("Ospf", OspfNode.class, OspfNode.SECTION, OspfNode.Found.class);

        registry.resource(token("sdn", "Applier"), Applier.class, Appliers::new);
    }

    private <R extends Record> void zone(String kind, Class<R> record) {
        Function<Proxmox, Zones<R>> zones = proxmox -> new Zones<>(proxmox, record, kind.toLowerCase(Locale.ROOT));
        registry.resource(token("sdn/zone", kind), record, zones);
        registry.filledFunction(
                token("sdn/zone", "get" + kind),
                Zones.Get.class,
                record,
                (proxmox, query) -> zones.apply(proxmox).get(query, record));
    }

    private <R extends Record & Exclusive<R>> void fabric(String kind, Class<R> record, Section<R> section) {
        registry.resource(token("sdn/fabric", kind), record, proxmox -> new Fabrics<>(proxmox, section));
        lookup(token("sdn/fabric", "get" + kind), Fabrics.Get.class, record, section);
    }

    private <R extends Record & Exclusive<R>, T extends Record> void fabricNode(
            String kind, Class<R> record, Section<R> section, Class<T> result) {
        registry.resource(token("sdn/fabric/node", kind), record, proxmox -> new FabricNodes<>(proxmox, section));
        registry.filledFunction(
                token("sdn/fabric/node", "get" + kind),
                FabricNodes.Get.class,
                result,
                (proxmox, query) -> new FabricNodes<>(proxmox, section).get(query, record, result));
    }

    private <A extends Record, R extends Record> void lookup(
            String token, Class<A> arguments, Class<R> record, Section<R> section) {
        registry.filledFunction(token, arguments, record, (proxmox, query) -> section.get(proxmox, query, record));
    }

    private static String token(String module, String name) {
        return "proxmoxve:" + module + "/" + Character.toLowerCase(name.charAt(0)) + name.substring(1) + ":" + name;
    }
}
