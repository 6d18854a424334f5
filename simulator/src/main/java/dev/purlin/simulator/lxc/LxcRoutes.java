package dev.purlin.simulator.lxc;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.PropertyString;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.guest.Guest;
import dev.purlin.simulator.guest.GuestControls;
import dev.purlin.simulator.guest.GuestRoutes;
import dev.purlin.simulator.guest.Nic;
import dev.purlin.simulator.snapshot.SnapshotRoutes;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The routes of containers. */
public final class LxcRoutes {
    private LxcRoutes() {}

    public static void register(Routes routes, Cluster cluster) {
        var containers = new Containers(cluster);
        new GuestRoutes(containers).register(routes);
        new SnapshotRoutes(containers).register(routes);
        new ContainerCreation(containers).register(routes);
        new ContainerUpdate(containers).register(routes);
        new ContainerVolumes(containers).register(routes);
        routes.get(containers.path("/interfaces"))
                .needs("/vms/{vmid}", "VM.Audit")
                .returns(call -> {
                    Guest guest = containers.guest(call);
                    return guest.running()
                            ? cluster.part(GuestControls.class).poll(guest, configured(guest)).stream()
                                    .map(LxcRoutes::shown)
                            : null;
                });
    }

    private static Stream<Nic> configured(Guest guest) {
        return IntStream.range(0, 32)
                .filter(index -> guest.config().has("net" + index))
                .mapToObj(index -> {
                    ObjectNode device = PropertyString.parse(
                            ContainerSchema.NET,
                            guest.config().get("net" + index).asText());
                    String name = device.path("name").asText();
                    String mac = device.path("hwaddr").asText();
                    return device.path("link_down").asInt() == 1
                            ? Nic.of(name, mac)
                            : Nic.configured(
                                    guest,
                                    index,
                                    name,
                                    mac,
                                    device.path("ip").asText(),
                                    device.path("ip6").asText());
                });
    }

    /** {@code inet} and {@code inet6} hold the last address of their family, which for IPv6 is the link-local one. */
    private static ObjectNode shown(Nic nic) {
        ObjectNode shown = nic.json("inet", "inet6").put("hwaddr", nic.mac());
        nic.addresses().forEach(address -> shown.put(address.contains(":") ? "inet6" : "inet", address));
        return shown;
    }
}
