package dev.purlin.proxmox.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class PoolTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:index/poolLegacy:PoolLegacy";

    @Override
    protected Scenario scenario(String name) {
        String path = "/pools/" + name;
        return new Scenario(TOKEN, "{poolId: '%s', comment: 'lab'}".formatted(name))
                .storedAs(pool -> api.assertHolds(path, "{comment: 'lab'}"))
                .updating("{comment: 'staging'}")
                .removing("comment")
                .replacing("{poolId: '%s-2'}".formatted(name))
                .drifting(pool -> api.put(path, "{comment: 'theirs'}"))
                .deletedBy(pool -> api.delete(path))
                .without(Scenario.Part.EDIT_THAT_STAYS, "only the comment changes");
    }

    @Test
    void poolsNestAndShowTheirMembers() {
        cluster.needsEmpty("/pools");
        Stores.add(api, "kept");
        Plugin plugin = cluster.plugin();
        Managed parent = plugin.create(TOKEN, "{poolId: 'lab'}");
        plugin.create(TOKEN, "{poolId: 'lab/web'}");
        api.put("/pools", "{poolid: 'lab/web', storage: 'kept'}");

        assertThat(plugin.importing(TOKEN, "lab/web")
                        .output("members[0].datastoreId")
                        .text())
                .isEqualTo("kept");
        assertThat(plugin.invoke("proxmoxve:Permission/getPool:getPool", "{poolId: 'lab/web'}")
                        .get("members")
                        .get(0))
                .isEqualTo(Props.of(
                        "{id: 'storage/%1$s/kept', type: 'storage', nodeName: '%1$s', vmId: 0, datastoreId: 'kept'}"
                                .formatted(cluster.node())));
        assertThat(plugin.invoke("proxmoxve:Permission/getPools:getPools", "{}"))
                .isEqualTo(Props.of("{id: 'pools', poolIds: ['lab', 'lab/web']}"));
        assertThatThrownBy(parent::destroy).hasMessageContaining("is not empty");
    }

    @Test
    void aNameThatIsTakenAfterTheLookGetsTheSameAdvice() {
        cluster.faults().on("POST", "/pools").run(() -> api.post("/pools", "{poolid: 'raced'}"));

        assertThatThrownBy(() -> cluster.plugin().create(TOKEN, "{poolId: 'raced'}"))
                .hasMessageContainingAll("already exists", "aliases");
    }
}
