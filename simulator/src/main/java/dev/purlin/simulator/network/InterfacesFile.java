package dev.purlin.simulator.network;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.FileText;
import dev.purlin.simulator.core.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One interfaces file. Each stanza is kept as Proxmox would parse it back after writing it. */
final class InterfacesFile {
    static final Pattern DOTTED = Pattern.compile("(\\S+)\\.(\\d+)");
    static final Pattern NUMBERED = Pattern.compile("vlan(\\d+)");

    private static final int CARDS = 8;
    private static final Set<String> UNWRITTEN =
            Set.of("type", "exists", "families", "method", "method6", "autostart", "comments", "priority");
    private static final List<String> ORDER = List.of("eth", "bond", "bridge", "vlan");

    final Map<String, ObjectNode> stanzas = new TreeMap<>();

    /** The cards eno1 to eno8, and vmbr0 on the first with the node's address. */
    static InterfacesFile installed(String node) {
        return new InterfacesFile().edited(all -> {
            IntStream.rangeClosed(1, CARDS).forEach(i -> all.put("eno" + i, Json.object("type", "eth")));
            all.put(
                    "vmbr0",
                    Json.object("type", "bridge", "bridge_ports", "eno1", "autostart", true, "method", "static")
                            .put("address", Cluster.address(node))
                            .put("netmask", "24")
                            .put("gateway", "192.0.2.1"));
        });
    }

    /** The file after an edit, or the error that writing it gives. */
    InterfacesFile edited(Consumer<Map<String, ObjectNode>> edit) {
        var next = new InterfacesFile();
        stanzas.forEach((name, stanza) -> next.stanzas.put(name, stanza.deepCopy()));
        edit.accept(next.stanzas);
        // A card that exists is listed whether or not the file mentions it.
        stanzas.keySet().stream()
                .filter(InterfacesFile::isCard)
                .forEach(card -> next.stanzas.putIfAbsent(card, Json.object("type", "eth")));
        new Topology(next.stanzas).check();
        next.stanzas.forEach(InterfacesFile::reread);
        next.number();
        return next;
    }

    /** A stanza's priority is its place in the file, after the loopback. A VLAN exists if its device does. */
    private void number() {
        List<String> names = stanzas.keySet().stream()
                .sorted(Comparator.comparingInt(this::rank)
                        .thenComparingInt(name -> stanza(name).path("priority").asInt(Integer.MAX_VALUE)))
                .toList();
        for (int i = 0; i < names.size(); i++) {
            ObjectNode stanza = stanza(names.get(i)).put("priority", 3 + i);
            if (stanza.path("type").asText().equals("vlan")) {
                stanza.set(
                        "exists",
                        stanza(stanza.path("vlan-raw-device").asText()).get("exists"));
            }
        }
    }

    private int rank(String name) {
        return ORDER.indexOf(
                stanza(name.replaceFirst("[.:].*", "")).path("type").asText());
    }

    private ObjectNode stanza(String name) {
        return stanzas.getOrDefault(name, Json.object());
    }

    List<String> lines() {
        return stanzas.keySet().stream().flatMap(name -> lines(name).stream()).toList();
    }

    List<String> lines(String name) {
        ObjectNode stanza = stanzas.get(name);
        if (stanza == null) {
            return List.of();
        }
        var lines = new ArrayList<String>(stanza.has("autostart") ? List.of("auto " + name) : List.of());
        lines.add("iface " + name + " inet " + stanza.path("method").asText());
        Json.keys(stanza).stream()
                .filter(key -> !UNWRITTEN.contains(key))
                .sorted()
                .forEach(key -> lines.add("\t" + key + " " + stanza.get(key).asText()));
        stanza.path("comments").asText().lines().forEach(line -> lines.add("#" + line));
        lines.add("");
        return lines;
    }

    private static boolean isCard(String name) {
        return name.matches("eno[1-" + CARDS + "]");
    }

    private static void reread(String name, ObjectNode stanza) {
        String written = stanza.path("type").asText();
        if (written.equals("bridge")) {
            rereadBridge(stanza);
        } else if (written.equals("bond")) {
            rereadBond(stanza);
        }
        stanza.put("type", typeOf(name, stanza));
        if (stanza.path("type").asText().equals("vlan")) {
            rereadVlan(name, stanza);
        }
        Stream.of("", "6").forEach(family -> rereadAddress(stanza, family));
        if (!stanza.has("families")) {
            stanza.putArray("families").add("inet");
        }
        if (isCard(name)) {
            stanza.put("exists", 1);
        }
        if (stanza.path("autostart").asInt() == 0) {
            stanza.remove("autostart");
        }
        String comments =
                stanza.path("comments").asText() + stanza.path("comments6").asText();
        stanza.remove(List.of("comments", "comments6"));
        if (!comments.matches("0|\n*")) {
            stanza.put(
                    "comments",
                    Pattern.compile("\n")
                            .splitAsStream(comments)
                            .map(line -> FileText.withoutLastBytes(line, "[\\h\\v]") + "\n")
                            .collect(Collectors.joining()));
        }
        // Whatever comes from the file is a text.
        Stream.of("mtu", "vlan-id", "netmask6")
                .filter(stanza::has)
                .forEach(key -> stanza.put(key, stanza.get(key).asText()));
    }

    /** The file has no types; they follow from names and options. */
    private static String typeOf(String name, ObjectNode stanza) {
        if (stanza.has("bridge_ports")) {
            return "bridge";
        } else if (name.matches("bond\\d+")) {
            return "bond";
        } else if (DOTTED.matcher(name).matches() || stanza.has("vlan-raw-device")) {
            return "vlan";
        }
        return isCard(name) ? "eth" : "unknown";
    }

    private static void rereadBridge(ObjectNode stanza) {
        stanza.put("bridge_ports", sorted(stanza.path("bridge_ports")))
                .put("bridge_stp", "off")
                .put("bridge_fd", "0");
        // Being defined is enough, so even 0 turns it on.
        if (stanza.has("bridge_vlan_aware")) {
            String vids = String.join(" ", Json.list(stanza.path("bridge_vids")));
            stanza.put("bridge_vlan_aware", 1).put("bridge_vids", vids.isEmpty() ? "2-4094" : vids);
        } else {
            stanza.remove("bridge_vids");
        }
    }

    private static void rereadBond(ObjectNode stanza) {
        String mode = stanza.path("bond_mode").asText("balance-rr");
        stanza.put("slaves", sorted(stanza.path("slaves")))
                .put("bond_miimon", "100")
                .put("bond_mode", mode);
        if (!mode.equals("balance-xor") && !mode.equals("802.3ad")) {
            stanza.remove("bond_xmit_hash_policy");
        }
        if (!mode.equals("active-backup")) {
            stanza.remove("bond-primary");
        }
    }

    private static void rereadVlan(String name, ObjectNode stanza) {
        Matcher dotted = DOTTED.matcher(name);
        Matcher numbered = NUMBERED.matcher(name);
        if (dotted.matches()) {
            stanza.put("vlan-raw-device", dotted.group(1)).put("vlan-id", dotted.group(2));
        } else if (numbered.matches()) {
            stanza.put("vlan-id", numbered.group(1));
        }
    }

    private static void rereadAddress(ObjectNode stanza, String family) {
        stanza.put("method" + family, stanza.path("method" + family).asText("manual"));
        boolean written =
                stanza.has("families") ? Json.list(stanza.get("families")).contains("inet" + family) : family.isEmpty();
        if (!written) {
            stanza.remove(Stream.of("address", "netmask", "gateway", "cidr")
                    .map(key -> key + family)
                    .toList());
        } else if (stanza.has("address" + family)) {
            stanza.put(
                    "cidr" + family,
                    stanza.get("address" + family).asText() + "/"
                            + stanza.path("netmask" + family).asText());
        }
    }

    private static String sorted(JsonNode names) {
        return String.join(" ", new TreeSet<>(Json.list(names)));
    }
}
