package dev.purlin.proxmox.firewall;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.proxmox.client.Param;
import java.util.Optional;

@Doc("A name for an address or a network, for use in the firewall of the cluster or of one guest.")
@ImportId({"cluster/<name>", "vm/<node>/<id>/<name>", "container/<node>/<id>/<name>"})
record Alias(
        @Inline Scope scope,

        @Doc("The name. Rules that use it do not follow a change.") @AutoName @As(Spellings.Name.class)
        String name,

        @Doc("The address or network.") @As(Spellings.Network.class)
        String cidr,

        @Doc("A comment of one line.") @As(Spellings.Remark.class) @Param(via = Spellings.Remark.class)
        Optional<String> comment)
        implements Checked {
    @Override
    public void check(Problems problems) {
        scope.refuseNode(problems, "aliases");
    }
}
