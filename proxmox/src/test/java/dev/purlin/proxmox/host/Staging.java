package dev.purlin.proxmox.host;

import static org.junit.jupiter.api.Assumptions.abort;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A node's network and the SDN are first staged and then applied, so what a test applied must be applied away again. */
final class Staging {
    private static final String SDN = "/cluster/sdn";

    private final Upstream host;
    private final Set<String> staged = new HashSet<>();
    private final Set<String> applied = new HashSet<>();
    private boolean locked;

    Staging(Upstream host) {
        this.host = host;
    }

    /** Notes a write, and tells whether it is about the staging itself rather than an object. */
    boolean admit(Call call) {
        String area = call.path().replaceFirst("^(/nodes/[^/]+/network|" + SDN + ")(/.*)?", "$1");
        if (!area.equals(SDN) && !area.matches("/nodes/[^/]+/network")) {
            return false;
        }
        if (!staged.contains(area) && isPending(area)) {
            abort("the host has changes of its own waiting in " + area);
        }
        staged.add(area);
        boolean whole = call.path().equals(area) && !call.method().equals("POST");
        if (whole && call.method().equals("PUT")) {
            applied.add(area);
        }
        locked |= call.path().equals(SDN + "/lock");
        return whole || call.path().matches(SDN + "/(lock|rollback)");
    }

    /** Comes before the objects are removed. */
    void unlock() {
        if (locked) {
            locked = false;
            host.call("DELETE", SDN + "/lock", Map.of("force", "1"));
        }
    }

    /** Comes after the objects are removed. */
    void finish() {
        try {
            applied.stream().filter(this::isPending).forEach(area -> host.put(area, "{}"));
            staged.stream()
                    .filter(area -> !area.equals(SDN) && !applied.contains(area))
                    .forEach(host::delete);
        } finally {
            staged.clear();
            applied.clear();
        }
    }

    private boolean isPending(String area) {
        return area.equals(SDN)
                ? Stream.of("/zones", "/vnets", "/controllers", "/fabrics/fabric")
                        .flatMap(list -> Inventory.readable(() -> host.rows(SDN + list, Map.of("pending", "1"))))
                        .flatMap(List::stream)
                        .anyMatch(row -> row.has("state"))
                : !host.envelope("GET", area, Map.of())
                        .path("changes")
                        .asText("")
                        .isEmpty();
    }
}
