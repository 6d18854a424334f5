package dev.purlin.proxmox.needs;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import dev.purlin.kit.Address;
import dev.purlin.kit.Lack;
import dev.purlin.kit.Look;
import dev.purlin.proxmox.client.Demands;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.Privilege;
import dev.purlin.proxmox.client.Proxmox;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** One storage, as one node sees it. */
public record Storage(Proxmox proxmox, String node, String id) {
    private static final double GIB = 1L << 30;

    /** What a resource that defines it provides. */
    public static Address named(String id) {
        return Address.of("storage", id);
    }

    /** The storage of a volume's ID. */
    public static Storage of(Proxmox proxmox, String node, String volume) {
        return new Storage(proxmox, node, volume.replaceFirst("(?s):.*", ""));
    }

    /** The rows of a node's list by name, with those of storages that it may not use. */
    public static Map<String, JsonNode> on(Proxmox proxmox, Look look, String node) {
        return look.once(
                "storages of " + node,
                () -> proxmox.at("nodes/{}/storage", node)
                        .get()
                        .valueStream()
                        .collect(Collectors.toMap(row -> row.path("storage").asText(), row -> row)));
    }

    /** The active storages for any of these contents, on all nodes that are online. One that is shared comes once. */
    public static List<Storage> holding(Proxmox proxmox, String... contents) {
        var shared = new HashSet<String>();
        return proxmox.onlineNodes().stream()
                .flatMap(node -> proxmox.at("nodes/{}/storage", node)
                        .get()
                        .valueStream()
                        .filter(row -> Loose.flag(row.path("enabled"))
                                && Loose.flag(row.path("active"))
                                && !Collections.disjoint(Loose.list(row.path("content")), List.of(contents)))
                        .filter(row -> !Loose.flag(row.path("shared"))
                                || shared.add(row.path("storage").asText()))
                        .map(row ->
                                new Storage(proxmox, node, row.path("storage").asText())))
                .toList();
    }

    public Privilege privilege(String... names) {
        return Privilege.on(proxmox, "/storage/" + id, names);
    }

    public Privilege reading() {
        return privilege("Datastore.Audit", "Datastore.AllocateSpace");
    }

    /** Empty if it is not there, or cannot be seen. */
    public Optional<JsonNode> status(Look look) {
        return Demands.answers(proxmox, look, node)
                ? Optional.ofNullable(on(proxmox, look, node).get(id))
                : Optional.empty();
    }

    /** That it is there and enabled, and takes the content unless that is empty. */
    public Optional<Lack> lack(Look look, String content) {
        if (id.isEmpty() || !Demands.answers(proxmox, look, node)) {
            return Optional.empty();
        }
        String lead = "needs the datastore " + id + ", which ";
        Optional<JsonNode> status = status(look);
        List<String> taken = status.map(row -> Loose.list(row.path("content"))).orElse(List.of());
        Optional<Lack> lack;
        if (status.isEmpty()) {
            lack = Optional.of(Lack.of(lead + "does not exist"))
                    .filter(missing -> reading().isHeld(look));
        } else if (!Loose.flag(status.get().path("enabled"))) {
            lack = Optional.of(Lack.of(lead + "is disabled, or not available on " + node));
        } else if (!content.isEmpty() && !taken.contains(content)) {
            lack = Optional.of(Lack.of(lead + "takes only " + String.join(", ", taken) + "; add " + content
                    + " to its content types, or choose another"));
        } else {
            // Proxmox tries to activate it again for each use.
            lack = Optional.of(Lack.of(lead + "is not active on " + node).stopping(false))
                    .filter(idle -> !Loose.flag(status.get().path("active")));
        }
        return lack.filter(found -> !look.awaits(named(id))).map(found -> found.among(id, others(look, content)));
    }

    private Set<String> others(Look look, String content) {
        return Maps.filterValues(
                        on(proxmox, look, node),
                        row -> Loose.flag(row.path("enabled"))
                                && (content.isEmpty()
                                        || Loose.list(row.path("content")).contains(content)))
                .keySet();
    }

    /** Most storages give a volume its room only as it fills, so that they may promise more than is free. */
    public Optional<Lack> lackOfRoom(Look look, long bytes) {
        return status(look)
                .filter(row -> Loose.whole(row.path("total")) > 0 && bytes > Loose.whole(row.path("avail")))
                .flatMap(row -> {
                    boolean reserves = row.path("type").asText().equals("lvm");
                    String text = "needs " + gibibytes(bytes) + " on the datastore " + id + ", which has "
                            + gibibytes(Loose.whole(row.path("avail"))) + " free of "
                            + gibibytes(Loose.whole(row.path("total")));
                    return Optional.of(Lack.of(text).stopping(reserves))
                            .filter(lack -> reserves || bytes > Loose.whole(row.path("total")));
                });
    }

    /** A size for people. */
    public static String gibibytes(long bytes) {
        boolean small = bytes < GIB;
        return BigDecimal.valueOf(bytes / (small ? GIB / 1024 : GIB))
                        .setScale(1, RoundingMode.HALF_UP)
                        .stripTrailingZeros()
                        .toPlainString()
                + (small ? " MiB" : " GiB");
    }
}
