package dev.purlin.proxmox.access;

import dev.purlin.proxmox.Outsider;
import java.util.List;

final class Grants {
    private Grants() {}

    /** What the server lists for one holder, as path, role and whether it propagates. */
    static List<String> of(Outsider api, String holder) {
        return api.get("/access/acl")
                .valueStream()
                .filter(entry -> entry.path("ugid").asText().equals(holder))
                .map(entry ->
                        entry.path("path").asText() + " " + entry.path("roleid").asText() + " "
                                + entry.path("propagate").asText())
                .toList();
    }
}
