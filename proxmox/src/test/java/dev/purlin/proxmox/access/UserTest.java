package dev.purlin.proxmox.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class UserTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:index/userLegacy:UserLegacy";

    /** No token may set the password of an imported user. */
    @Override
    protected Plugin start() {
        return cluster.pluginAsRoot();
    }

    @Override
    protected Scenario scenario(String name) {
        String path = "/access/users/" + name + "@pve";
        api.post("/access/groups", "{groupid: '%s'}".formatted(name));
        return new Scenario(TOKEN, """
                {userId: '%1$s@pve', password: 'first secret', comment: 'a: b; ü', email: 'a@example.com', firstName: 'Ada', lastName: 'King',
                 enabled: false, expirationDate: '2040-01-01T01:00:00.5+01:00', groups: ['%1$s'], keys: 'abc123',
                 acls: [{path: '/vms/100/', roleId: 'PVEVMUser'}, {path: '/storage', roleId: 'PVEAuditor', propagate: true}]}""".formatted(name))
                .storedAs(user -> {
                    api.assertHolds(
                            path,
                            "{comment: 'a: b; ü', email: 'a@example.com', firstname: 'Ada', lastname: 'King', enable: 0, expire: 2208988800, keys: 'abc123'}");
                    assertThat(api.get(path).path("groups"))
                            .extracting(JsonNode::asText)
                            .containsExactly(name);
                    assertThat(Grants.of(api, name + "@pve"))
                            .containsOnly("/vms/100 PVEVMUser 0", "/storage PVEAuditor 1");
                })
                .updating(
                        "{lastName: 'Lovelace', enabled: true, acls: [{path: '/vms/100', roleId: 'PVEVMUser', propagate: true}, {path: '/nodes', roleId: 'PVEAuditor'}]}")
                .removing(
                        "comment",
                        "email",
                        "firstName",
                        "lastName",
                        "enabled",
                        "expirationDate",
                        "groups",
                        "keys",
                        "acls")
                .replacing("{userId: '%s-2@pve'}".formatted(name))
                .drifting(user -> {
                    api.put(path, "{enable: 1, groups: ''}");
                    api.put("/access/acl", "{path: '/', roles: 'Administrator', users: '%s@pve'}".formatted(name));
                })
                .deletedBy(user -> api.delete(path))
                .unreadable("password", "acls");
    }

    @Test
    void aPasswordIsChangedByALoginButNotByAToken() {
        String changed = "{userId: 'ada@pve', password: 'second secret'}";
        Managed user = cluster.plugin().create(TOKEN, "{userId: 'ada@pve', password: 'first secret'}");
        assertThatThrownBy(() -> user.preview(changed))
                .hasMessageContaining("password cannot be changed with an API token");

        user.in(cluster.pluginAllowed("User.Modify", "Sys.Audit", "Realm.AllocateUser"))
                .up(changed);

        assertThat(cluster.pluginAs("ada@pve", "second secret", "{}")
                        .invoke("proxmoxve:index/getVersion:getVersion", "{}")
                        .get("release")
                        .text())
                .isNotEmpty();
    }

    @Test
    void anUpdateSendsOnlyWhatChangedAndLeavesUndeclaredThingsAlone() {
        Managed user = cluster.plugin().create(TOKEN, "{userId: 'ada@pve', password: 'first secret'}");
        api.put("/access/acl", "{path: '/', roles: 'PVEAuditor', users: 'ada@pve'}");
        api.put("/access/users/ada@pve", "{keys: 'x'}");
        user.refresh();

        user.up("{userId: 'ada@pve', password: 'first secret', comment: 'new'}");

        assertThat(cluster.lastWrite().parameters()).isEqualTo(Props.json("{comment: 'new'}"));
        assertThat(Grants.of(api, "ada@pve")).containsOnly("/ PVEAuditor 1");
    }

    @Test
    void aNameMayHaveAccentsButNothingThatProxmoxGarbles() {
        Managed user = cluster.plugin().create(TOKEN, "{userId: 'jörg@pve'}");
        Managed token = cluster.plugin().create("proxmoxve:user/token:Token", "{userId: 'jörg@pve', tokenName: 'ci'}");
        user.up("{userId: 'jörg@pve', comment: 'new'}");
        assertThat(token.refresh()).isTrue();
        assertThatThrownBy(() -> user.preview("{userId: 'łukasz@pve'}"))
                .hasMessageContaining("userId must keep to Latin-1");

        user.destroy();
        assertThat(api.get("/access/users").findValuesAsText("userid")).noneMatch(id -> id.endsWith("rg@pve"));
    }

    @Test
    void aUserWhoseGrantFailedIsRecordedAndFinishedLater() {
        String inputs = "{userId: 'ada@pve', acls: [{path: '/', roleId: 'Later'}]}";
        Managed user = cluster.plugin().resource(TOKEN);
        assertThatThrownBy(() -> user.up(inputs)).hasMessageContaining("role 'Later' does not exist");
        assertThat(user.id()).isEqualTo("ada@pve");

        api.post("/access/roles", "{roleid: 'Later'}");
        user.up(inputs);
        assertThat(Grants.of(api, "ada@pve")).containsOnly("/ Later 0");
    }

    @Test
    void theFunctionsReadOneUserOrAll() {
        cluster.needs(
                "a list of users with root alone",
                () -> api.get("/access/users").size() == 1);
        api.post("/access/groups", "{groupid: 'ops'}");
        api.post("/access/users", "{userid: 'ada@pve', groups: 'ops', firstname: 'Ada', enable: 0}");
        api.put("/access/acl", "{path: '/vms', roles: 'PVEAuditor', users: 'ada@pve'}");
        Plugin plugin = cluster.plugin();

        assertThat(plugin.invoke("proxmoxve:Permission/getUser:getUser", "{userId: 'ada@pve'}"))
                .isEqualTo(Props.of("""
                {id: 'ada@pve', userId: 'ada@pve', comment: '', email: '', firstName: 'Ada', lastName: '', enabled: false, keys: '',
                 expirationDate: '1970-01-01T00:00:00Z', groups: ['ops'], acls: [{path: '/vms', roleId: 'PVEAuditor', propagate: true}]}"""));
        Value all = plugin.invoke("proxmoxve:index/getUsersLegacy:getUsersLegacy", "{}");
        assertThat(all.get("userIds")).isEqualTo(Props.of("['ada@pve', 'root@pam']"));
        assertThat(all.get("groups")).isEqualTo(Props.of("[['ops'], []]"));
        assertThat(all.get("enableds")).isEqualTo(Props.of("[false, true]"));
        assertThat(plugin.list(TOKEN)).containsOnly("ada@pve");
    }
}
