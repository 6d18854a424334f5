package dev.purlin.proxmox.firewall;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class IpsetTest extends FirewallSuite {
    private static final String TOKEN = "proxmoxve:firewall/ipsetLegacy:IpsetLegacy";
    private static final String LIST = CLUSTER + "/ipset";

    @Override
    protected Scenario scenario(String name) {
        String path = LIST + "/" + name;
        return new Scenario(TOKEN, """
                        {name: '%s', comment: 'office', cidrs: [{name: '2001:db8:0::1/64'}, {name: '10.0.0.9/24', comment: 'lan'},
                         {name: '10.0.0.1/32', nomatch: true}]}""".formatted(name))
                .storedAs(set -> {
                    assertThat(column(path, "cidr")).containsExactly("10.0.0.0/24", "10.0.0.1", "2001:db8::/64");
                    assertThat(column(path, "nomatch")).containsExactly("", "1", "");
                })
                .updating("{name: 'New" + name
                        + "', comment: 'home', cidrs: [{name: '10.0.0.0/24'}, {name: '10.2.0.0/16'}]}")
                .removing("comment", "cidrs")
                .replacing("{" + onVm() + "}")
                .drifting(set -> api.post(path, "{cidr: '10.7.0.1'}"))
                .deletedBy(set -> api.call("DELETE", path, "{force: 1}"))
                .importedBy(set -> "cluster/" + name);
    }

    @Test
    void sendsEveryField() {
        fillForGuests(TOKEN, "/lan")
                .with("{name: 'lan', 'cidrs.name': '10.0.{n}.0/24'}")
                .onWire(set -> {
                    ObjectNode entry =
                            api.get(firewallOf(set) + "/ipset").get(0).deepCopy();
                    return entry.set("cidrs", api.get(firewallOf(set) + "/ipset/lan"));
                })
                .named("{'cidrs.name': 'cidr'}")
                .verify();
    }

    @Test
    void changesOnlyItsOwnMembersWithExceptionsFirst() {
        Managed set = cluster.plugin().create(TOKEN, "{name: 'lan', cidrs: [{name: '10.0.0.1'}, {name: '10.0.0.2'}]}");
        api.post(LIST + "/lan", "{cidr: '10.0.0.3'}");
        int before = cluster.writes().size();
        set.up("{name: 'lan', cidrs: [{name: '10.0.0.2'}, {name: '10.1.0.0/16'}, {name: '10.1.0.1', nomatch: true}]}");
        assertThat(column(LIST + "/lan", "cidr")).containsExactly("10.0.0.2", "10.0.0.3", "10.1.0.0/16", "10.1.0.1");
        assertThat(cluster.writes().stream().skip(before).map(sent -> sent.method() + " " + sent.parameter("cidr")))
                .containsExactly("POST 10.1.0.1", "POST 10.1.0.0/16", "DELETE ");
    }

    @Test
    void stopsAtAMemberThatIsEditedDuringItsRemoval() {
        Managed set = cluster.plugin().create(TOKEN, "{name: 'lan', cidrs: [{name: '10.0.0.1'}]}");
        cluster.faults().on("DELETE", ".*").run(() -> api.put(LIST + "/lan/10.0.0.1", "{comment: 'needed'}"));
        assertThatThrownBy(() -> set.up("{name: 'lan'}")).hasMessageContaining("cidrs[10.0.0.1] changed outside");
        assertThat(column(LIST + "/lan", "comment")).containsExactly("needed");
    }

    @Test
    void takesOverAnExistingSetAfterWarningInThePreview() {
        api.post(firewallOf("qemu") + "/ipset", "{name: 'ipfilter-net0', comment: 'template'}");
        api.post(firewallOf("qemu") + "/ipset/ipfilter-net0", "{cidr: '10.0.0.1'}");
        String inputs = "{" + onVm() + ", name: 'ipfilter-net0', cidrs: [{name: '10.0.0.2'}]}";
        Plugin plugin = cluster.plugin();
        plugin.resource(TOKEN).preview(inputs);
        assertThat(plugin.warnings()).singleElement().asString().contains("exists already");
        assertThat(plugin.create(TOKEN, inputs).preview(inputs).changes()).isEmpty();
        assertThat(column(firewallOf("qemu") + "/ipset/ipfilter-net0", "cidr")).containsExactly("10.0.0.2");
        assertThat(plugin.list(TOKEN)).contains(importIdOf("qemu") + "/ipfilter-net0");
    }
}
