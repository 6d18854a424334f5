package dev.purlin.consul.acl;

import dev.purlin.consul.client.Tenancy;
import dev.purlin.consul.rules.Policy;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.Words;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.format.Format;
import dev.purlin.kit.text.TextFiles;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Doc("A named set of ACL rules that tokens and roles can link to.")
@ImportId({"<id>", Tenancy.PREFIX + "<id>"})
public record AclPolicy(
        @Doc("The policy's name.") @AutoName @Key String name,
        @Doc("What the policy is for.") Optional<String> description,

        @Doc("The rules, in HCL or JSON.") @As(AclPolicy.Rules.class)
        String rules,

        @Doc("The datacenters where the policy applies; all of them if empty.")
        Set<String> datacenters,

        @Inline Tenancy tenancy)
        implements Checked {
    private static final int MOST_FAULTS = 10;

    public AclPolicy {
        rules = TextFiles.withoutMark(rules);
    }

    @Override
    public void check(Problems problems) {
        List<Policy.Fault> faults = Policy.parse(rules).faults();
        faults.stream()
                .limit(MOST_FAULTS)
                .forEach(fault -> problems.flag(
                        "rules",
                        "line " + fault.line()
                                + (problems.isSecret("rules")
                                        ? " has a mistake, which is not shown since the rules are secret"
                                        : ": " + Words.quote(fault.text()))));
        if (faults.size() > MOST_FAULTS) {
            problems.flag("rules", "has " + Words.count(faults.size() - MOST_FAULTS, "more mistake"));
        }
    }

    /** Rules are often read from a file, and Consul cannot parse a byte-order mark. */
    public static final class Rules implements Format {
        @Override
        public String canonical(String text) {
            return TextFiles.withoutMark(text);
        }
    }
}
