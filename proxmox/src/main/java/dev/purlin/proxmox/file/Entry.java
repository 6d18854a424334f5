package dev.purlin.proxmox.file;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.proxmox.client.Loose;

/** A volume as a datastore lists it. */
record Entry(
        @Doc("The volume's ID, such as `local:iso/debian.iso`.")
        String id,

        @Doc("The type of content.") String contentType,

        @Doc("The file's name; empty for a volume that is not a file.")
        String fileName,

        @Doc("The format, such as `iso`, `qcow2` or `tzst`.")
        String fileFormat,

        @Doc("The size in bytes.") long fileSize,
        @Doc("The ID of the guest that owns it, or 0.") int vmid) {

    static Entry of(JsonNode json) {
        String id = json.path("volid").asText();
        return new Entry(
                id,
                json.path("content").asText(),
                id.contains("/") ? id.substring(id.indexOf('/') + 1) : "",
                json.path("format").asText(),
                Loose.whole(json.path("size")),
                json.path("vmid").asInt());
    }
}
