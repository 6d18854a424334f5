package dev.purlin.proxmox.network;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.From;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Named;
import dev.purlin.kit.annotation.Range;
import dev.purlin.proxmox.client.Param;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

@Doc("A Linux VLAN interface on a node. Each change reloads the node's network.")
@ImportId("<node>:<name>")
record Vlan(
        @Inline Link link,

        @Doc("The interface that carries the VLAN. A name such as `eno1.20` implies it.")
        @Named("interface")
        @Computed
        @From("name")
        @As(InterfaceName.class)
        @Param("vlan-raw-device")
        Optional<String> parent,

        @Doc("The VLAN's tag. A name such as `eno1.20` or `vlan20` implies it.")
        @Computed
        @From("name")
        @Range(min = 1, max = 4094)
        @Param("vlan-id")
        Optional<Integer> vlan)
        implements Checked {
    private static final Pattern TELLING_NAME = Pattern.compile("(?:(.+)\\.|vlan)0*(\\d+)");

    /** Proxmox goes by the name and drops what contradicts it. */
    @Override
    public void check(Problems problems) {
        Matcher name = TELLING_NAME.matcher(link.name());
        boolean tagged = name.matches();
        Optional<String> impliedParent = Optional.ofNullable(tagged ? name.group(1) : null);
        if (impliedParent.isEmpty() && !Link.isSet(parent)) {
            problems.add("interface", "is required unless the name is like eno1.20", "name");
        } else if (impliedParent.isPresent() && Link.isSet(parent) && !impliedParent.equals(parent)) {
            problems.add("interface", "contradicts the name, which implies " + impliedParent.get(), "name");
        }
        if (!tagged && vlan.isEmpty()) {
            problems.add("vlan", "is required unless the name is like eno1.20 or vlan20", "name");
        } else if (tagged && vlan.isPresent() && !vlan.get().toString().equals(name.group(2))) {
            problems.add("vlan", "contradicts the name, which implies " + name.group(2), "name");
        }
    }
}
