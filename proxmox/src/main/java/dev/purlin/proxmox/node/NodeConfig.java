package dev.purlin.proxmox.node;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.format.Format;
import java.util.Optional;

@Doc("The notes shown for a node. Deleting the resource clears them, and the node's other options are never touched.")
@ImportId("<nodeName>")
public record NodeConfig(
        @Doc("The node.") @Key @Replaces String nodeName,
        @Doc("The notes, in Markdown.") @As(Notes.class) Optional<String> description) {

    /** Text that is stored line by line, so that white space at its end is lost. */
    public static final class Notes implements Format {
        @Override
        public String canonical(String text) {
            return text.stripTrailing();
        }
    }

    @Doc("Reads a node's notes.")
    record Get(@Doc("The node.") String nodeName) {}

    record Found(@Doc("The node's name.") String id, @Inline NodeConfig config) {}
}
