package dev.purlin.proxmox.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AclTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:index/acl:Acl";

    @Override
    protected Scenario scenario(String name) {
        api.post("/access/groups", "{groupid: '%s'}".formatted(name));
        String grant = "{path: '/vms', roles: 'PVEAuditor', groups: '" + name + "', ";
        return new Scenario(
                        TOKEN, "{path: '/vms', roleId: 'PVEAuditor', groupId: '%s', propagate: false}".formatted(name))
                .storedAs(acl -> {
                    assertThat(Grants.of(api, name)).containsOnly("/vms PVEAuditor 0");
                    assertThat(acl.id()).isEqualTo("/vms?" + name + "?PVEAuditor");
                })
                .updating("{propagate: true}")
                .removing("propagate")
                .replacing("{roleId: 'PVEVMUser'}")
                .drifting(acl -> api.put("/access/acl", grant + "propagate: 1}"))
                .deletedBy(acl -> api.put("/access/acl", grant + "delete: 1}"))
                .without("one flag is all that changes", Scenario.Part.EDIT_THAT_STAYS, Scenario.Part.EDIT_THAT_STOPS);
    }

    @ParameterizedTest
    @CsvSource({"userId, ada@pve", "tokenId, ada@pve!ci"})
    void usersAndTokensHoldGrantsToo(String property, String holder) {
        api.post("/access/users", "{userid: 'ada@pve'}");
        api.post("/access/users/ada@pve/token/ci", "{}");
        Plugin plugin = cluster.plugin();
        Managed acl = plugin.create(
                TOKEN, "{path: 'storage//local/', roleId: 'PVEAuditor', %s: '%s'}".formatted(property, holder));

        assertThat(Grants.of(api, holder)).containsOnly("/storage/local PVEAuditor 1");
        assertThat(plugin.importing(TOKEN, acl.id()).output(property).text()).isEqualTo(holder);
        api.delete("/access/users/ada@pve");
        acl.destroy();
    }

    @Test
    void aGrantThatTheCallerMayNotSeeIsNotGone() {
        api.post("/access/groups", "{groupid: 'ops'}");
        Managed acl = cluster.plugin().create(TOKEN, "{path: '/vms/100', roleId: 'PVEAuditor', groupId: 'ops'}");
        assertThatThrownBy(acl.in(cluster.pluginAllowed("VM.Audit"))::refresh)
                .hasMessageContaining("grant Sys.Audit on /access");

        api.delete("/access/groups/ops");
        assertThat(acl.in(cluster.pluginAllowed("VM.Allocate")).refresh()).isFalse();
    }

    @Test
    void renamingTheResourceKeepsTheGrant() {
        String inputs = "{path: '/', roleId: 'PVEAuditor', groupId: 'ops'}";
        api.post("/access/groups", "{groupid: 'ops'}");
        Managed old = cluster.plugin().create(TOKEN, inputs);

        Plugin next = cluster.plugin();
        next.create(TOKEN, inputs);
        old.in(next).destroy();

        assertThat(Grants.of(api, "ops")).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            propagate: true                 | set one of userId, groupId, tokenId
            userId: 'a@pve', groupId: 'ops' | cannot be combined
            userId: 'a@pve,b@pve'           | must be one name
            userId: 'root@pam'              | stores no grant for root
            """)
    void takesExactlyOneHolder(String holder, String problem) {
        assertThat(cluster.plugin().resource(TOKEN).problems("{path: '/', roleId: 'PVEAuditor', " + holder + "}"))
                .singleElement()
                .asString()
                .contains(problem);
    }
}
