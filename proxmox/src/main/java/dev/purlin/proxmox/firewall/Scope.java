package dev.purlin.proxmox.firewall;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Address;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Lack;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.Problems;
import dev.purlin.kit.Ref;
import dev.purlin.kit.Write;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Codec;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.guest.GuestIds;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Whose firewall it is: a guest's, a node's or, with nothing set, the cluster's. */
record Scope(
        @Doc("The node: alone for its own firewall, or the one that has the guest. Unset means the cluster.")
        @Param(Param.BY_HAND)
        Optional<String> nodeName,

        @Doc("The virtual machine whose firewall this is.")
        @Replaces
        @Range(min = 100, max = 999_999_999)
        @Param(Param.BY_HAND)
        Optional<Integer> vmId,

        @Doc("The container whose firewall this is.")
        @Replaces
        @Range(min = 100, max = 999_999_999)
        @Param(Param.BY_HAND)
        Optional<Integer> containerId)
        implements Checked {
    static final Scope CLUSTER = new Scope(Optional.empty(), Optional.empty(), Optional.empty());

    private static final Pattern ID = Pattern.compile("cluster|node/([^/]+)|(vm|container)/([^/]+)/(\\d{3,9})");

    static Scope of(Record resource) {
        return Records.convert(resource, Scope.class);
    }

    static Scope ofNode(String node) {
        return new Scope(Optional.of(node), Optional.empty(), Optional.empty());
    }

    private static Scope ofGuest(String node, boolean vm, int id) {
        return new Scope(
                Optional.of(node),
                Optional.of(id).filter(unused -> vm),
                Optional.of(id).filter(unused -> !vm));
    }

    /** The reverse of {@link #importId}. */
    static Optional<Scope> parse(String id) {
        Matcher parts = ID.matcher(id);
        if (!parts.matches()) {
            return Optional.empty();
        } else if (parts.group(2) != null) {
            return Optional.of(ofGuest(parts.group(3), parts.group(2).equals("vm"), Integer.parseInt(parts.group(4))));
        }
        return Optional.of(parts.group(1) == null ? CLUSTER : ofNode(parts.group(1)));
    }

    /** The cluster, and the nodes that are online with their guests. */
    static Stream<Scope> all(Proxmox proxmox) {
        List<String> nodes = proxmox.onlineNodes();
        Stream<Scope> guests = proxmox.at("cluster/resources")
                .with("type", "vm")
                .get()
                .valueStream()
                .map(row -> ofGuest(
                        row.path("node").asText(),
                        row.path("type").asText().equals("qemu"),
                        row.path("vmid").asInt()))
                .filter(scope -> nodes.contains(scope.node()));
        return Stream.concat(Stream.concat(Stream.of(CLUSTER), nodes.stream().map(Scope::ofNode)), guests);
    }

    @Override
    public void check(Problems problems) {
        problems.atMostOne("vmId", "containerId");
        if (isGuest() && node().isEmpty()) {
            problems.add("nodeName", "is required together with vmId or containerId");
        }
    }

    /** For what only the cluster and guests can have. */
    void refuseNode(Problems problems, String what) {
        if (isNode()) {
            problems.add(
                    "nodeName",
                    "needs vmId or containerId, since a node has no " + what
                            + " of its own; leave it out to use the cluster's");
        }
    }

    boolean isGuest() {
        return guest().isPresent();
    }

    boolean isNode() {
        return !isGuest() && !node().isEmpty();
    }

    /** False while a preview does not know the node or the guest yet. */
    boolean isKnown() {
        return !nodeName.equals(Optional.of("")) && !guest().equals(Optional.of(0));
    }

    /** A guest's file belongs to the cluster, so it is the same one whichever node the guest is on. */
    boolean sharesFileWith(Scope other) {
        return isGuest() ? guest().equals(other.guest()) : !other.isGuest() && node().equals(other.node());
    }

    /** Proxmox answers for a guest that does not exist, and would hand what we wrote to the next one with its ID. */
    boolean exists(Proxmox proxmox) {
        return guest().filter(new GuestIds(proxmox)::isFree).isEmpty();
    }

    Need existing(Proxmox proxmox, Write<?> write) {
        return new Exists(proxmox, this, write.isPreview());
    }

    private record Exists(Proxmox proxmox, Scope scope, boolean preview) implements Need {
        @Override
        public String property() {
            return scope.vmId.isPresent() ? "vmId" : "containerId";
        }

        @Override
        public Optional<Lack> lack(Look look) {
            return scope.exists(proxmox)
                    ? Optional.empty()
                    : Optional.of(Lack.of("names a guest that is missing: there is no " + scope
                                    + "; create it first, and take the ID from its resource"))
                            .filter(lack -> !preview
                                    || !look.awaits(GuestIds.named(scope.guest().orElse(0))));
        }

        @Override
        public boolean isGuard() {
            return true;
        }
    }

    /** A guest's file is the same one whichever node the guest is on. */
    Address address(String... part) {
        return Address.of("firewall of " + guest().map(id -> "guest " + id).orElse(node()), (Object[]) part);
    }

    Optional<String> guestPath() {
        return guest().map(id -> "/vms/" + (id == 0 ? "" : id));
    }

    Endpoint at(Proxmox proxmox, String part) {
        return proxmox.at(path("{}", part), node());
    }

    /** The ID that the existing provider gives a guest's options or any list of rules: a checksum of the path. */
    String hashedId(String prefix, String part) {
        var checksum = new CRC32();
        checksum.update(path(node(), part).getBytes(StandardCharsets.UTF_8));
        return prefix + "-" + checksum.getValue();
    }

    private String path(String node, String part) {
        String guest =
                guest().map(id -> (vmId.isPresent() ? "/qemu/" : "/lxc/") + id).orElse("");
        return (node().isEmpty() ? "cluster" : "nodes/" + node + guest) + "/firewall/" + part;
    }

    String importId() {
        return guest().map(id -> (vmId.isPresent() ? "vm/" : "container/") + node() + "/" + id)
                .orElse(isNode() ? "node/" + node() : "cluster");
    }

    /** A short form for the names of imported resources. */
    String label() {
        return toString().replace("the ", "").replace(' ', '-').toLowerCase(Locale.ROOT);
    }

    <R extends Record> Ref<R> into(Ref<R> ref) {
        return ref.with("nodeName", nodeName).with("vmId", vmId).with("containerId", containerId);
    }

    /** A record with the properties of a reply, in this scope. */
    <R extends Record> R decode(JsonNode json, Class<R> type) {
        Value properties = Codec.properties(json, Shape.of(type));
        for (Map.Entry<String, Value> own : Records.toValue(this).fields().entrySet()) {
            properties = properties.with(own.getKey(), own.getValue());
        }
        return Records.bind(type, properties);
    }

    String node() {
        return nodeName.orElse("");
    }

    private Optional<Integer> guest() {
        return vmId.or(() -> containerId);
    }

    @Override
    public String toString() {
        return guest().map(id -> (vmId.isPresent() ? "VM " : "container ") + id)
                .orElse(isNode() ? "node " + node() : "the cluster");
    }
}
