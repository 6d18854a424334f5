package dev.purlin.proxmox.node;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Replaces;
import java.util.Optional;

@Doc("A node's time zone. Deleting the resource leaves it as it is.")
@ImportId("<nodeName>")
public record Time(
        @Doc("The node.") @Key @Replaces String nodeName,

        @Doc("The zone's name, such as `Europe/Vienna` or `UTC`.")
        String timeZone,

        @Doc("The node's local time when it was last read, in RFC 3339 form.") @Output
        Optional<String> localTime,

        @Doc("The same moment in UTC.") @Output Optional<String> utcTime) {

    @Doc("Reads a node's clock and time zone.")
    record Get(@Doc("The node.") String nodeName) {}

    record Found(
            @Doc("The node's name, followed by `_time`.") String id,
            @Inline Time time) {}
}
