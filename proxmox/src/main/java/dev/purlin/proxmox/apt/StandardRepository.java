package dev.purlin.proxmox.apt;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Replaces;
import java.util.Optional;

@Doc("Adds one of Proxmox's own APT repositories to a node. A delete leaves it there, since the API cannot remove it.")
@ImportId("<node>,<handle>")
record StandardRepository(
        @Inline Choice choice,
        @Doc("Its name.") @Output(stable = true) Optional<String> name,
        @Doc("What it is for.") @Output(stable = true) Optional<String> description,

        @Doc("The source file that has it; empty if none does.") @Output(stable = true)
        Optional<String> filePath,

        @Doc("Its position in that file, from 0.") @Output(stable = true)
        Optional<Integer> index,

        @Doc("1 if it is enabled, and otherwise 0.") @Output Optional<Integer> status) {

    record Choice(
            @Doc("The node.") @Key @Replaces String node,

            @Doc("Which repository, such as `no-subscription` or `ceph-squid-enterprise`.") @Key @Replaces
            String handle) {

        String id() {
            return Sources.id("apt_standard_repository", node, handle);
        }
    }
}
