package dev.purlin.proxmox.firewall;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Scenario;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SecurityGroupTest extends FirewallSuite {
    private static final String TOKEN = "proxmoxve:cluster/firewall/security/groupLegacy:GroupLegacy";
    private static final String LIST = CLUSTER + "/groups";

    @Override
    protected Scenario scenario(String name) {
        String path = LIST + "/" + name;
        return new Scenario(TOKEN, "{name: '%s', comment: 'web', rules: %s}".formatted(name, accepting(80, 443)))
                .storedAs(group -> assertThat(column(path, "dport")).containsExactly("80", "443"))
                .updating("{name: 'New%s', rules: %s}".formatted(name, accepting(443, 8443)))
                .removing("comment", "rules")
                .drifting(group -> addRule(path, 22))
                .deletedBy(group -> Stream.of("/1", "/0", "").forEach(suffix -> api.delete(path + suffix)))
                .without(Scenario.Part.REPLACEMENT, "it is renamed in place");
    }

    @Test
    void sendsEveryField() {
        withRules(fill(TOKEN))
                .with("{name: 'web'}")
                .except("a group cannot hold these", "rules.securityGroup", "rules.iface")
                .onWire(group -> {
                    ObjectNode entry = api.get(LIST).get(0).deepCopy();
                    return entry.set("rules", api.get(LIST + "/web"));
                })
                .named("{name: 'group'}")
                .verify();
    }

    @Test
    void rulesThatReferToItFollowARename() {
        Plugin plugin = cluster.plugin();
        Managed group = plugin.create(TOKEN, "{name: 'web'}");
        Managed rules = plugin.create(RULES, "{rules: [{securityGroup: 'web'}]}");
        group.up("{name: 'www'}");
        int before = cluster.writes().size();
        rules.up("{rules: [{securityGroup: 'www'}]}");
        assertThat(column(CLUSTER + "/rules", "action")).containsExactly("www");
        assertThat(cluster.writes()).hasSize(before);
    }

    @Test
    void aNewCommentLeavesAnOutsideRuleAlone() {
        Managed group = cluster.plugin().create(TOKEN, "{name: 'web', rules: " + accepting(80) + "}");
        addRule(LIST + "/web", 22);
        group.up("{name: 'web', comment: 'new', rules: " + accepting(80) + "}");
        assertThat(column(LIST + "/web", "dport")).containsExactly("22", "80");
        assertThat(column(LIST, "comment")).containsExactly("new");
    }
}
