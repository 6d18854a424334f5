package dev.purlin.proxmox.firewall;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class AliasTest extends FirewallSuite {
    private static final String TOKEN = "proxmoxve:firewall/aliasLegacy:AliasLegacy";
    private static final String LIST = CLUSTER + "/aliases";

    @Override
    protected Scenario scenario(String unique) {
        String name = "My" + unique;
        return new Scenario(TOKEN, "{name: '" + name + "', cidr: '10.0.0.5/32', comment: ' db '}")
                .storedAs(alias ->
                        api.assertHolds(LIST + "/" + name, "{name: '" + name + "', cidr: '10.0.0.5', comment: 'db'}"))
                .updating("{name: 'new" + unique + "', cidr: '2001:db8::/64'}")
                .removing("comment")
                .replacing("{" + onVm() + "}")
                .drifting(alias -> api.put(LIST + "/" + name, "{cidr: '10.0.0.6'}"))
                .deletedBy(alias -> api.delete(LIST + "/" + name))
                .importedBy(alias -> "cluster/" + name);
    }

    @Test
    void sendsEveryField() {
        fillForGuests(TOKEN, "/db").with("{name: 'db', cidr: '10.0.0.0/24'}").verify();
    }

    @Test
    void neverTakesAnotherAliasOver() {
        api.post(LIST, "{name: 'DB', cidr: '10.0.0.1'}");
        Plugin plugin = cluster.plugin();
        assertThatThrownBy(() -> plugin.create(TOKEN, "{name: 'db', cidr: '10.0.0.2'}"))
                .hasMessageContaining("import it by the ID cluster/db");
        Managed alias = plugin.create(TOKEN, "{name: 'web', cidr: '10.0.0.2'}");
        assertThatThrownBy(() -> alias.up("{name: 'db', cidr: '10.0.0.2'}")).hasMessageContaining("exists already");
        assertThat(column(LIST, "cidr")).containsExactly("10.0.0.1", "10.0.0.2");
    }

    @Test
    void refusesANodeAndACommentThatWouldBecomeALine() {
        Managed alias = cluster.plugin().resource(TOKEN);
        assertThat(alias.problems("{name: 'db', cidr: '10.0.0.1', nodeName: 'pve1'}"))
                .singleElement()
                .asString()
                .contains("a node has no aliases");
        assertThat(alias.problems("{name: 'db', cidr: '10.0.0.1', comment: 'one\\ntwo'}"))
                .singleElement()
                .asString()
                .contains("single line");
    }
}
