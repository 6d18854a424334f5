package dev.purlin.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** Where Proxmox's description contradicts Proxmox's code. Each correction says what the code does. */
final class ProxmoxContractErrata {
    private final JsonNode paths;

    private ProxmoxContractErrata(JsonNode paths) {
        this.paths = paths;
    }

    static void apply(JsonNode paths) {
        new ProxmoxContractErrata(paths).correct();
    }

    private void correct() {
        // OpenID realms gained this option after the description was made.
        for (String write : List.of("POST /access/domains", "PUT /access/domains/{realm}")) {
            at(write, "/parameters/properties")
                    .putObject("audiences")
                    .put("type", "string")
                    .put("optional", 1);
        }
        // A mapping is listed as it is stored, and the findings on a USB mapping are under errors.
        for (String kind : List.of("dir", "pci", "usb")) {
            at("GET /cluster/mapping/" + kind, "/returns/items/properties/description")
                    .put("optional", 1);
        }
        ObjectNode usb = at("GET /cluster/mapping/usb", "/returns/items/properties");
        usb.set("errors", ((ObjectNode) usb.remove("error")).put("optional", 1));
        // A key whose removal is pending holds the text "deleted", whatever its type.
        at("GET /cluster/sdn/zones/{zone}", "/returns/properties/pending").remove("properties");
        at("GET /cluster/sdn/zones", "/returns/items/properties/pending").remove("properties");
        // Version 8 has the privilege VM.Monitor, and the handler returns whatever the role holds.
        at("GET /access/roles/{roleid}", "/returns").put("additionalProperties", 1);
        // The handler returns the entry that GET /pools?poolid= lists, with its ID.
        at("GET /pools/{poolid}", "/returns/properties").putObject("poolid").put("type", "string");
    }

    /** The part of an operation's description at a JSON pointer. */
    private ObjectNode at(String operation, String pointer) {
        String[] parts = operation.split(" ", 2);
        return (ObjectNode) paths.required(parts[1]).required(parts[0]).requiredAt(pointer);
    }
}
