package dev.purlin.simulator.network;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Json;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** What Proxmox checks about the whole file before it writes it. */
record Topology(Map<String, ObjectNode> stanzas) {
    private static final int USUAL_MTU = 1500;

    void check() {
        stanzas.forEach((name, stanza) -> {
            switch (stanza.path("type").asText()) {
                case "bond" -> checkBond(name, stanza);
                case "vlan" -> checkVlan(name, stanza);
                case "bridge" -> Json.list(stanza.path("bridge_ports")).forEach(port -> checkPort(name, port));
                default -> {}
            }
        });
    }

    private void checkBond(String name, ObjectNode bond) {
        List<String> slaves = Json.list(bond.path("slaves"));
        for (String slave : slaves) {
            String type = typeOf(slave);
            ApiError.failIf(
                    !type.matches("eth|bond"),
                    "bond '" + name + "' - wrong interface type on slave '" + slave + "' ('" + type
                            + "' != 'eth or bond')");
            stanza(slave).put("autostart", 1);
            checkMtu(name, slave);
        }
        ApiError.failIf(
                bond.has("bond-primary")
                        && !slaves.contains(bond.path("bond-primary").asText()),
                at("bond '" + name + "' - bond-primary interface is not a slave", 909));
    }

    private void checkVlan(String name, ObjectNode vlan) {
        Matcher dotted = InterfacesFile.DOTTED.matcher(name);
        Matcher numbered = InterfacesFile.NUMBERED.matcher(name);
        ApiError.failIf(!dotted.matches() && !vlan.has("vlan-raw-device"), at("missing vlan-raw-device option", 954));
        String parent = dotted.matches()
                ? dotted.group(1)
                : vlan.path("vlan-raw-device").asText();
        String id = dotted.matches()
                ? dotted.group(2)
                : numbered.matches() ? numbered.group(1) : vlan.path("vlan-id").asText();
        ApiError.failIf(id.isEmpty(), at("missing vlan-id option", 962));
        String lead = "vlan '" + name + "' - ";
        ApiError.failIf(Double.parseDouble(id) > 4094, lead + "vlan-id " + id + " should be <= 4094");
        ApiError.failIf(!stanzas.containsKey(parent), lead + "unable to find parent '" + parent + "'");
        ApiError.failIf(
                !typeOf(parent).matches("eth|bond|bridge|vlan"),
                lead + "wrong interface type on parent '" + parent + "' ('" + typeOf(parent)
                        + "' != 'eth|bond|bridge|vlan' )");
        checkMtu(parent, name);
    }

    private void checkPort(String bridge, String port) {
        if (!stanzas.containsKey(port)) {
            // A VLAN in dotted form needs no stanza of its own.
            ApiError.failIf(
                    !InterfacesFile.DOTTED.matcher(port).matches(),
                    "bridge '" + bridge + "' - unable to find bridge port '" + port + "'");
            return;
        }
        ApiError.failIf(
                Stream.of("method", "method6")
                        .anyMatch(key -> stanza(port).path(key).asText().equals("static")),
                "iface " + port + " - ip address can't be set on interface if bridged in " + bridge);
        checkMtu(port, bridge);
    }

    private void checkMtu(String parent, String child) {
        int own = stanza(child).path("mtu").asInt();
        int limit = stanza(parent).path("mtu").asInt(typeOf(parent).equals("bond") ? own : USUAL_MTU);
        ApiError.failIf(
                limit < own,
                "interface '" + parent + "' - mtu " + limit + " is lower than '" + child + "' - mtu " + own);
    }

    private static String at(String text, int line) {
        return ApiError.at(text, "Network/Interfaces.pm line " + line);
    }

    private String typeOf(String name) {
        return stanza(name).path("type").asText();
    }

    private ObjectNode stanza(String name) {
        return stanzas.getOrDefault(name, Json.object());
    }
}
