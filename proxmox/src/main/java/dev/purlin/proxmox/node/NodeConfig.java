package dev.purlin.proxmox.node;

import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.proxmox.format.Notes;
import java.util.Optional;

@Doc("The notes shown for a node. Deleting the resource clears them, and the node's other options are never touched.")
@ImportId("<nodeName>")
public record NodeConfig(
        @Doc("The node.") @Key @Replaces String nodeName,

        @Doc("The notes, in Markdown.") @As(Notes.class) @Range(max = Notes.MOST_CHARACTERS)
        Optional<String> description) {

    @Doc("Reads a node's notes.")
    record Get(@Doc("The node.") String nodeName) {}

    record Found(@Doc("The node's name.") String id, @Inline NodeConfig config) {}
}
