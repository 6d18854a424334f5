package dev.purlin.proxmox.apt;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Output;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.proxmox.client.Param;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

@Doc("Switches on or off an APT repository that a node already has. A delete leaves it as it is.")
@ImportId("<node>,<filePath>,<index>")
record Repository(
        @Inline Place place,

        @Doc("Whether APT uses it.") @Default("true") @Present @Param("Enabled")
        boolean enabled,

        @Doc("The format of its file: `list` or `sources`.") @Output(stable = true) @Param("FileType")
        Optional<String> fileType,

        @Doc("The package types: `deb` or `deb-src`.") @Output(stable = true) @Param(value = "Types", repeated = true)
        List<String> packageTypes,

        @Doc("The URIs.") @Output(stable = true) @Param(value = "URIs", repeated = true)
        List<String> uris,

        @Doc("The suites.") @Output(stable = true) @Param(value = "Suites", repeated = true)
        List<String> suites,

        @Doc("The components.") @Output(stable = true) @Param(value = "Components", repeated = true)
        List<String> components,

        @Doc("The comment in the file.") @Output(stable = true) @Param("Comment")
        Optional<String> comment) {

    record Place(
            @Doc("The node.") @Key @Replaces String node,

            @Doc("The absolute path of the source file.") @Key @Replaces
            String filePath,

            @Doc("The repository's position in that file, from 0.") @Key @Replaces @Range(min = 0)
            int index)
            implements Checked {

        @Override
        public void check(Problems problems) {
            if (!filePath.startsWith("/")) {
                problems.add("filePath", "must start with a slash");
            }
        }

        String id() {
            String file = filePath.replaceFirst("^/", "").toLowerCase(Locale.ROOT);
            return Sources.id("apt_repository", node, file) + "_" + index;
        }

        String describe() {
            return "repository " + index + " in " + filePath + " on " + node;
        }
    }
}
