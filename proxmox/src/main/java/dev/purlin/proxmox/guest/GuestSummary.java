package dev.purlin.proxmox.guest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.proxmox.client.Loose;
import java.util.List;
import java.util.Optional;

/** What the look-up functions tell of a guest. */
public record GuestSummary(
        @Doc("Its name.") String name,
        @Doc("The node that it is on.") String nodeName,
        @Doc("`running` or `stopped`.") Optional<String> status,
        @Doc("Its tags, sorted.") List<String> tags,
        @Doc("Whether it is a template.") Optional<Boolean> template,
        @Doc("Its ID.") int vmId) {

    /** From a node's list of guests, or from the status of one. */
    public static GuestSummary of(String node, JsonNode status) {
        return new GuestSummary(
                status.path("name").asText(),
                node,
                Loose.text(status.path("status")),
                Loose.list(status.path("tags")).stream().sorted().toList(),
                Optional.of(Loose.flag(status.path("template"))),
                (int) Loose.whole(status.path("vmid")));
    }
}
