package dev.purlin.cli;

import dev.purlin.consul.client.Consul;
import dev.purlin.kit.host.Session;
import dev.purlin.proxmox.client.Proxmox;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Asks a configured server whether it can be reached, who we are, and what we may do. Nothing here writes. */
final class Checkup {
    /** A right that some resources need. */
    record Right(String name, String neededFor) {}

    private Checkup() {}

    static List<Finding> of(Session<?> session) {
        var findings = new ArrayList<Finding>();
        if (session.client() instanceof Consul consul) {
            new ConsulCheckup(consul, findings).run();
        } else if (session.client() instanceof Proxmox proxmox) {
            new ProxmoxCheckup(proxmox, findings).run();
        }
        return findings;
    }

    /** A stack needs only the rights of the resources that it has, so a missing one is no failure. */
    static Finding rights(List<Right> missing, String mend) {
        return missing.isEmpty()
                ? Finding.ok("rights", "enough for every kind of resource")
                : Finding.warn(
                        "rights",
                        "missing "
                                + missing.stream()
                                        .map(right -> right.name() + " (" + right.neededFor() + ")")
                                        .collect(Collectors.joining(", "))
                                + "; " + mend);
    }
}
