package dev.purlin.proxmox.firewall;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Members;
import dev.purlin.proxmox.client.Param;
import java.util.Optional;
import java.util.Set;

@Doc("A named set of addresses and networks, for use in the firewall of the cluster or of one guest.")
@ImportId({"cluster/<name>", "vm/<node>/<id>/<name>", "container/<node>/<id>/<name>"})
record Ipset(
        @Inline Scope scope,

        @Doc("The name. Rules that use it do not follow a change.") @AutoName @As(Spellings.Name.class)
        String name,

        @Doc("A comment of one line.") @As(Spellings.Remark.class)
        Optional<String> comment,

        @Doc("The members, in any order.") @Members Set<Member> cidrs)
        implements Checked {
    record Member(
            @Doc("An address, a network or an alias.") @Key @As(Spellings.Member.class) @Param("cidr")
            String name,

            @Doc("Whether this is an exception to a wider member.") @Default("false")
            boolean nomatch,

            @Doc("A comment of one line.") @As(Spellings.Remark.class) @Param(via = Spellings.Remark.class)
            Optional<String> comment) {
        /** What all spellings of the member share. One that was put into the file by hand may be in no known form. */
        String key() {
            try {
                return new Spellings.Member().canonical(name);
            } catch (IllegalArgumentException e) {
                return name;
            }
        }

        boolean hasDetailsOf(Member other) {
            return nomatch == other.nomatch && Spellings.remark(comment).equals(Spellings.remark(other.comment));
        }
    }

    @Override
    public void check(Problems problems) {
        scope.refuseNode(problems, "IP sets");
    }
}
