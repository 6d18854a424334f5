package dev.purlin.proxmox.ha;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Exact;
import dev.purlin.kit.annotation.From;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Section;
import dev.purlin.proxmox.format.Unescaped;
import java.util.Optional;

@Doc("Puts a virtual machine or a container under high availability.")
@ImportId({"vm:<vmId>", "ct:<vmId>"})
@Present
@Exact
record HaResource(
        @Doc(HaResource.GUEST) @Key @Replaces @As(Names.ResourceId.class) @Param("sid")
        String resourceId,

        @Doc(HaResource.TYPE) @Computed(imported = false) @From("resourceId") @OneOf({"vm", "ct"})
        Optional<String> type,

        @Doc(HaResource.STATE)
        @Default("started")
        @OneOf({"started", "stopped", "enabled", "disabled", "ignored"})
        @As(Names.RequestedState.class)
        @Param(absent = "started")
        String state,

        @Doc(HaResource.GROUP) @As(Names.Name.class) Optional<String> group,
        @Doc(HaResource.FAILBACK) Optional<Boolean> failback,

        @Doc(HaResource.RESTARTS) @Range(min = 0) @Param("max_restart")
        Optional<Integer> maxRestart,

        @Doc(HaResource.RELOCATIONS) @Range(min = 0) @Param("max_relocate")
        Optional<Integer> maxRelocate,

        @Doc(HaResource.COMMENT) @As(Unescaped.Comment.class) @Param(via = Unescaped.Comment.class)
        Optional<String> comment)
        implements Checked {

    static final String GUEST = "The guest, such as `vm:100` or `ct:101`.";
    static final String TYPE = "The kind of guest, `vm` or `ct`, which follows from `resourceId`.";
    static final String STATE = "The state that HA keeps the guest in.";
    static final String GROUP = "The HA group that places the guest, on Proxmox VE 8.";
    static final String FAILBACK =
            "Whether the guest moves back to a node with a higher priority, as it does by default. It needs Proxmox VE 9.";
    static final String RESTARTS = "How often a failed start is tried again on the same node; once by default.";
    static final String RELOCATIONS = "How often a failed start is tried again on another node; once by default.";
    static final String COMMENT = "A note on the resource.";

    static final Section<HaResource> SECTION =
            Section.of(HaResource.class, "HA resource", "cluster/ha/resources", Section.Trait.DIGEST);

    @Override
    public void check(Problems problems) {
        if (!resourceId.startsWith(type.orElse(""))) {
            problems.add("type", "must agree with resourceId; remove it", "resourceId");
        }
    }
}
