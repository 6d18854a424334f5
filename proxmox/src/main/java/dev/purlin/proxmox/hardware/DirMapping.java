package dev.purlin.proxmox.hardware;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Required;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Section;
import dev.purlin.proxmox.format.Unescaped;
import java.util.Set;

@Doc("One name for a directory on each node, for sharing with VMs. It needs Proxmox VE 8.4.")
@ImportId("<name>")
record DirMapping(
        @Inline Mapping mapping,

        @Doc("The directory on each node.") @Required @Param(value = "map", always = true)
        Set<Entry> maps)
        implements Checked {

    static final Section<DirMapping> SECTION = Section.of(
                    DirMapping.class, "directory mapping", "cluster/mapping/dir", Section.Trait.DIGEST)
            .since("8.4");

    record Entry(
            @Doc("The node.") @Key String node,

            @Doc("The directory's absolute path.") @As(Unescaped.class) @Param(via = Unescaped.class)
            String path)
            implements Checked {
        @Override
        public void check(Problems problems) {
            if (!path.startsWith("/")) {
                problems.add("path", "must start with a slash");
            }
        }
    }

    @Override
    public void check(Problems problems) {
        Mapping.requireEntries(maps, problems);
    }
}
