package dev.purlin.proxmox.ha;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Required;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Section;
import dev.purlin.proxmox.format.EscapedComment;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

@Doc("Keeps HA resources on certain nodes, together or apart. It needs Proxmox VE 9; version 8 has `Hagroup`.")
@ImportId("<rule>")
@Present
record HaRule(
        @Doc("The rule's name.") @Key @Replaces @As(Names.Name.class)
        String rule,

        @Doc("Whether the rule ties resources to nodes or to each other.")
        @Replaces
        @OneOf({HaRule.TO_NODES, "resource-affinity"})
        @Param(always = true)
        String type,

        @Doc("The HA resources that it governs, such as `vm:100`.") @Required @As(Names.ResourceId.class)
        Set<String> resources,

        @Doc(NodePriorities.DOC + " For `node-affinity`.")
        @Range(min = 0, max = 1000)
        @Param(via = NodePriorities.class)
        Map<String, Optional<Integer>> nodes,

        @Doc("Whether the resources may run on these nodes alone. For `node-affinity`.") @Default("false")
        boolean strict,

        @Doc("Whether the resources stay together (`positive`) or apart (`negative`). For `resource-affinity`.")
        @OneOf({"positive", "negative"})
        Optional<String> affinity,

        @Doc("Whether the rule is switched off.") @Default("false")
        boolean disable,

        @Doc("A note on the rule.") @As(EscapedComment.SentEncoded.class) @Param(via = EscapedComment.SentEncoded.class)
        Optional<String> comment)
        implements Checked {

    static final String TO_NODES = "node-affinity";

    static final Section<HaRule> SECTION = Section.of(HaRule.class, "HA rule", "cluster/ha/rules", Section.Trait.DIGEST)
            .since("9.0");

    @Override
    public void check(Problems problems) {
        if (resources.isEmpty()) {
            problems.add("resources", "must name at least one HA resource");
        }
        boolean hasAffinity = !affinity.orElse("").isEmpty();
        if (type.equals(TO_NODES)) {
            NodePriorities.check(nodes, problems, "type");
            refuseIf(hasAffinity, "affinity", problems);
            return;
        }
        refuseIf(!nodes.isEmpty(), "nodes", problems);
        refuseIf(strict, "strict", problems);
        if (!hasAffinity) {
            problems.add("affinity", "is required for resource-affinity; set it to positive or negative", "type");
        }
        if (resources.size() == 1 && !disable) {
            problems.add("resources", "must name at least two HA resources for resource-affinity", "type", "disable");
        }
    }

    private static void refuseIf(boolean set, String property, Problems problems) {
        if (set) {
            problems.add(property, "belongs to the other type of rule; remove it or change type", "type");
        }
    }
}
