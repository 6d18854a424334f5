package dev.purlin.proxmox.vm;

import dev.purlin.proxmox.Cluster;
import dev.purlin.proxmox.Outsider;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A {@link Lab} for each test. */
abstract class LabTest {
    @RegisterExtension
    final Cluster cluster = Cluster.start();

    final Lab lab = Lab.in(cluster);
    final Outsider api = cluster.api;

    String vm(String properties) {
        return lab.vm(properties);
    }
}
