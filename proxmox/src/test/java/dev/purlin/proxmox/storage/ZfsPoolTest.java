package dev.purlin.proxmox.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.proxmox.ProxmoxFill;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Scenario;
import dev.purlin.testkit.Step;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ZfsPoolTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:node/disk/zfs:Zfs";
    private static final String POOLS = "/nodes/pve2/disks/zfs";
    private static final String TANK =
            "{nodeName: 'pve2', name: 'tank', devices: ['/dev/sdb'], raidlevel: 'single', addStorage: true}";

    ZfsPoolTest() {
        cluster.notOnHost("would wipe disks of the node");
    }

    @Override
    protected Scenario scenario(String name) {
        return new Scenario(
                        TOKEN,
                        "{nodeName: 'pve2', name: '%1$s', devices: ['/dev/%1$sa', '/dev/%1$sb'], raidlevel: 'mirror', cleanupDisks: true}"
                                .formatted(name))
                .storedAs(pool -> {
                    assertThat(pool.id()).isEqualTo("pve2/" + name);
                    assertThat(pool.output("state").text()).isEqualTo("ONLINE");
                    assertThat(api.get(POOLS + "/" + name).findValuesAsText("name"))
                            .contains("/dev/" + name + "b1");
                })
                .updating("{cleanupConfig: true}")
                .removing("cleanupDisks")
                .replacing("{devices: ['/dev/%sa'], raidlevel: 'single'}".formatted(name))
                .without(Scenario.Part.DRIFT, "the API cannot edit a pool")
                .deletedBy(pool -> api.call("DELETE", POOLS + "/" + name, "{'cleanup-disks': 1}"))
                .unreadable("cleanupDisks")
                .without(
                        "an update writes nothing",
                        Scenario.Part.EDIT_THAT_STAYS,
                        Scenario.Part.EDIT_THAT_STOPS,
                        Scenario.Part.UNKNOWN_FIELD,
                        Scenario.Part.FAILED_UPDATE);
    }

    @Test
    void everyFieldArrives() {
        ProxmoxFill.of(cluster, TOKEN)
                .onWire(pool -> {
                    ObjectNode sent = cluster.lastWrite().parameters().deepCopy();
                    PropertyString.parse(sent.path("draid-config"), "").values().forEach(sent::put);
                    return sent;
                })
                .with(
                        "{nodeName: 'pve2', devices: ['/dev/a{n}x', '/dev/b{n}x', '/dev/c{n}x', '/dev/d{n}x'], raidlevel: 'draid', 'draidConfig.data': 2, 'draidConfig.spares': 1, cleanupDisks: true}")
                .named("{addStorage: 'add_storage', draidConfig: ''}")
                .unsent("it is in the URL", "nodeName")
                .unsent("they go with the delete", "cleanupConfig", "cleanupDisks")
                .verify();
    }

    @Test
    void cleanupRemovesTheStorageAndFreesTheDisks() {
        String cleaning = TANK.replace("}", ", cleanupConfig: true, cleanupDisks: true}");
        Plugin plugin = cluster.plugin();
        Managed pool = plugin.create(TOKEN, cleaning);
        api.assertHolds("/storage/tank", "{type: 'zfspool', nodes: 'pve2'}");
        assertThat(plugin.list(TOKEN)).containsExactly("pve2/tank");

        pool.destroy();
        assertThat(api.get("/storage").findValuesAsText("storage")).doesNotContain("tank");
        pool.up(TANK);
        pool.destroy();
        assertThatThrownBy(() -> pool.up(TANK)).hasMessageContaining("already in use");
    }

    @Test
    void onlyAChangedValueReplacesThePoolAndBothCasesWarn() {
        Plugin plugin = cluster.plugin();
        Managed pool = plugin.create(TOKEN, TANK);

        assertThat(pool.up(TANK.replace("}", ", ashift: 12}")).op()).isEqualTo(Step.Op.UPDATE);
        assertThat(pool.preview(TANK.replace("}", ", ashift: 13}")).op()).isEqualTo(Step.Op.DELETE_THEN_REPLACE);

        assertThat(String.join("\n", plugin.warnings())).contains("ashift applies only when", "destroys all data");
        assertThat(pool.problems(TANK.replace("single", "raidz")))
                .singleElement()
                .asString()
                .contains("at least 3 disks");
    }

    @Test
    void aDeleteSurvivesALostReplyButNotABusyPool() {
        Managed pool = cluster.plugin().create(TOKEN, TANK);
        cluster.faults().failTask("zfsremove", "pool is busy");
        assertThatThrownBy(pool::destroy).hasMessageContaining("pool is busy");

        cluster.faults().on("DELETE", POOLS + "/tank").afterHandler().drop();
        pool.destroy();
        assertThat(api.get(POOLS)).isEmpty();
    }

    @Test
    void aFailedTaskRecordsNoPool() {
        cluster.faults().failTask("zfscreate", "command 'zpool create' failed: exit code 1");
        Managed pool = cluster.plugin().resource(TOKEN);

        assertThatThrownBy(() -> pool.up(TANK)).hasMessageContaining("zpool create");
        assertThat(pool.exists()).isFalse();
    }

    @Test
    void afterALostReplyTheRunningTaskIsAwaited() {
        cluster.faults().slowTask("zfscreate", Duration.ofMillis(300));
        cluster.faults().on("POST", POOLS).afterHandler().drop();

        assertThat(cluster.plugin().create(TOKEN, TANK).refresh()).isTrue();
        assertThat(cluster.writes()).hasSize(1);
    }
}
