package dev.purlin.proxmox.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import java.util.List;
import org.junit.jupiter.api.Test;

class RoleTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:index/roleLegacy:RoleLegacy";

    @Override
    protected Scenario scenario(String name) {
        String path = "/access/roles/" + name;
        return new Scenario(TOKEN, "{roleId: '%s', privileges: ['VM.Console', 'VM.Audit']}".formatted(name))
                .storedAs(role -> assertThat(api.get(path)).isEqualTo(Props.json("{'VM.Audit': 1, 'VM.Console': 1}")))
                .updating("{privileges: []}")
                .replacing("{roleId: '%s-2'}".formatted(name))
                .drifting(role -> api.put(path, "{privs: 'Sys.Modify', append: 1}"))
                .deletedBy(role -> api.delete(path))
                .without(Scenario.Part.REMOVAL, "every input is required")
                .without(Scenario.Part.EDIT_THAT_STOPS, "sets merge by element")
                .apart("{privileges: ['VM.Console']}", "{privileges: ['VM.Console', 'VM.Audit', 'VM.Clone']}");
    }

    @Test
    void twoPrivilegesInOneElementAreRefusedAtPreview() {
        assertThatThrownBy(() ->
                        cluster.plugin().resource(TOKEN).preview("{roleId: 'r', privileges: ['VM.Audit,Sys.Modify']}"))
                .hasMessageContaining("privileges[0] must not hold a comma");
    }

    @Test
    void builtInRolesAreFoundButNotOfferedForImport() {
        Plugin plugin = cluster.plugin();
        plugin.create(TOKEN, "{roleId: 'Watcher', privileges: ['VM.Audit']}");

        assertThat(plugin.invoke("proxmoxve:Permission/getRole:getRole", "{roleId: 'Watcher'}"))
                .isEqualTo(Props.of("{id: 'Watcher', roleId: 'Watcher', privileges: ['VM.Audit']}"));
        Value all = plugin.invoke("proxmoxve:Permission/getRoles:getRoles", "{}");
        int last = all.get("roleIds").items().size() - 1;
        assertThat(List.of(
                        all.get("roleIds").get(0),
                        all.get("specials").get(0),
                        all.get("specials").get(last),
                        all.get("privileges").get(last)))
                .isEqualTo(
                        Props.of("['Administrator', true, false, ['VM.Audit']]").items());
        assertThat(plugin.list(TOKEN)).containsOnly("Watcher");
    }
}
