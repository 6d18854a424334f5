package dev.purlin.proxmox.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class GroupTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:index/groupLegacy:GroupLegacy";

    @Override
    protected Scenario scenario(String name) {
        String path = "/access/groups/" + name;
        return new Scenario(
                        TOKEN,
                        "{groupId: '%s', comment: 'operators', acls: [{path: '/vms', roleId: 'PVEAuditor'}]}"
                                .formatted(name))
                .storedAs(group -> {
                    api.assertHolds(path, "{comment: 'operators'}");
                    assertThat(Grants.of(api, name)).containsOnly("/vms PVEAuditor 0");
                })
                .updating("{comment: 'night shift'}")
                .removing("comment", "acls")
                .replacing("{groupId: '%s-2'}".formatted(name))
                .drifting(group -> api.put(path, "{comment: 'theirs'}"))
                .deletedBy(group -> api.delete(path))
                .unreadable("acls");
    }

    @Test
    void someoneElsesGroupIsNotAdopted() {
        api.post("/access/groups", "{groupid: 'ops'}");
        Managed group = cluster.plugin().resource(TOKEN);
        assertThatThrownBy(() -> group.up("{groupId: 'ops'}")).hasMessageContaining("group ops exists already");
        assertThat(group.exists()).isFalse();
    }

    @Test
    void theFunctionsReadOneGroupOrAll() {
        cluster.needsEmpty("/access/groups");
        api.post("/access/groups", "{groupid: 'ops', comment: 'operators'}");
        api.post("/access/groups", "{groupid: 'dev'}");
        api.post("/access/users", "{userid: 'ada@pve', groups: 'ops'}");
        Plugin plugin = cluster.plugin();

        assertThat(plugin.invoke("proxmoxve:index/getGroupLegacy:getGroupLegacy", "{groupId: 'ops'}"))
                .isEqualTo(
                        Props.of("{id: 'ops', groupId: 'ops', comment: 'operators', members: ['ada@pve'], acls: []}"));
        assertThat(plugin.invoke("proxmoxve:Permission/getGroups:getGroups", "{}"))
                .isEqualTo(Props.of("{id: 'groups', groupIds: ['dev', 'ops'], comments: ['', 'operators']}"));
        assertThatThrownBy(() -> plugin.invoke("proxmoxve:Permission/getGroup:getGroup", "{groupId: 'none'}"))
                .hasMessageContaining("there is no group none");
    }
}
