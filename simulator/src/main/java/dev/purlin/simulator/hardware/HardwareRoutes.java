package dev.purlin.simulator.hardware;

import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Directories;
import dev.purlin.simulator.core.Routes;
import java.util.Optional;

/** The routes of this package. */
public final class HardwareRoutes {
    private static final String ID = "~\\p{XDigit}{4}:\\p{XDigit}{4}~";
    private static final String ADDRESS = "[a-f0-9]{4,}:[a-f0-9]{2}:[a-f0-9]{2}(\\.[a-f0-9])?";
    private static final String DEVICE = "node!:pve-node description:string(..4096) id!:" + ID;

    private HardwareRoutes() {}

    public static void register(Routes routes, Cluster cluster) {
        Devices.register(routes);
        new Mappings(
                        "pci",
                        DEVICE + " subsystem-id:" + ID + " iommugroup:int path!:~(" + ADDRESS + ";)*" + ADDRESS + "~",
                        "mdev:bool live-migration-capable:bool",
                        Devices::pciFault)
                .register(routes, cluster);
        new Mappings("usb", DEVICE + " path:~\\d+-\\d+(\\.\\d+)*~", "", Devices::usbFault).register(routes, cluster);
        if (cluster.majorVersion() > 8) {
            new Mappings(
                            "dir",
                            "node!:pve-node path!:folder",
                            "",
                            entry -> missing(cluster, entry.path("path").asText()))
                    .register(routes, cluster);
        }
    }

    private static Optional<String> missing(Cluster cluster, String path) {
        return cluster.part(Directories.class).exists(path)
                ? Optional.empty()
                : Optional.of("Path " + path + " does not exist");
    }
}
