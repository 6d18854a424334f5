package dev.purlin.proxmox;

import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Proxmox;
import java.util.List;
import java.util.stream.Stream;

/** What Proxmox would leave out of its lists, which it never says. */
final class BlindSpots {
    /** Paths, each with the privilege that shows what lies below it. */
    private static final List<List<String>> AUDITS = List.of(
            List.of("/vms", "VM.Audit"),
            List.of("/storage", "Datastore.Audit"),
            List.of("/pool", "Pool.Audit"),
            List.of("/nodes", "Sys.Audit"),
            List.of("/access", "Sys.Audit"),
            List.of("/sdn", "SDN.Audit"),
            List.of("/mapping", "Mapping.Audit"));

    private BlindSpots() {}

    static List<String> of(Proxmox proxmox) {
        Stream<String> down = proxmox.at("nodes")
                .get()
                .valueStream()
                .filter(node -> !node.path("status").asText().equals("online"))
                .map(node -> "the node " + node.path("node").asText() + " is not online, so nothing on it is listed");
        // A privilege's value says whether it reaches the paths below.
        Stream<String> hidden = AUDITS.stream()
                .filter(audit -> !Loose.flag(proxmox.at("access/permissions")
                        .with("path", audit.get(0))
                        .get()
                        .path(audit.get(0))
                        .path(audit.get(1))))
                .map(audit -> proxmox.user() + " lacks " + audit.get(1) + " on all of " + audit.get(0)
                        + ", so Proxmox may leave objects out of its lists");
        return Stream.concat(down, hidden).toList();
    }
}
