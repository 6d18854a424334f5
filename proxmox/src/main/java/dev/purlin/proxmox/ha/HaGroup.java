package dev.purlin.proxmox.ha;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Required;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Section;
import dev.purlin.proxmox.format.Unescaped;
import java.util.Map;
import java.util.Optional;

@Doc("A group of nodes that HA resources run on. It needs Proxmox VE 8; version 9 has `Harule` instead.")
@ImportId("<group>")
@Present
record HaGroup(
        @Doc("The group's name.") @Key @Replaces @As(Names.Name.class)
        String group,

        @Doc(NodePriorities.DOC) @Required @Range(min = 0, max = 1000) @Param(via = NodePriorities.class)
        Map<String, Optional<Integer>> nodes,

        @Doc("Whether guests may run on these nodes alone.") @Default("false")
        boolean restricted,

        @Doc("Whether guests stay where they are when a node with a higher priority comes back.")
        @Default("false")
        @Param("nofailback")
        boolean noFailback,

        @Doc("A note on the group.") @As(Unescaped.Comment.class) @Param(via = Unescaped.Comment.class)
        Optional<String> comment)
        implements Checked {

    static final Section<HaGroup> SECTION =
            Section.of(HaGroup.class, "HA group", "cluster/ha/groups", Section.Trait.DIGEST);

    @Override
    public void check(Problems problems) {
        NodePriorities.check(nodes, problems);
    }
}
