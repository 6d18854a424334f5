package dev.purlin.proxmox.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.ProxmoxFill;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.simulator.storage.Ceph;
import dev.purlin.simulator.storage.Storages;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import dev.purlin.testkit.Step;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CephPoolTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:ceph/pool:Pool";
    private static final String POOLS = "/nodes/pve1/ceph/pool";

    CephPoolTest() {
        cluster.notOnHost("needs Ceph on three nodes");
    }

    private static String pool(String more) {
        return "{nodeName: 'pve1', name: 'vms', " + more + "}";
    }

    private List<String> names() {
        return api.get(POOLS).findValuesAsText("pool_name");
    }

    @Override
    protected Scenario scenario(String name) {
        return new Scenario(
                        TOKEN,
                        "{nodeName: 'pve1', name: '%s', size: 4, pgNum: 64, targetSize: '1.5G', targetSizeRatio: 0.25}"
                                .formatted(name))
                .storedAs(pool -> api.assertHolds(
                        POOLS + "/" + name + "/status",
                        "{size: 4, min_size: 2, pg_num: 64, target_size: 1610612736, target_size_ratio: 0.25}"))
                .updating("{size: 2, minSize: 1, pgAutoscaleMode: 'on', pgNumMin: 8}")
                .removing("targetSize", "targetSizeRatio")
                .replacing("{name: '%s-b'}".formatted(name))
                .drifting(pool -> api.put(POOLS + "/" + name, "{size: 3}"))
                .deletedBy(pool -> api.delete(POOLS + "/" + name));
    }

    @Test
    void everyFieldArrivesAndComesBack() {
        ProxmoxFill.of(cluster, TOKEN)
                .with(
                        "{nodeName: 'pve2', size: 5, minSize: 3, targetSize: '{n}G', erasureCoding: 'k=2,m=1', removeStorages: true}")
                .named(
                        "{minSize: 'min_size', crushRule: 'crush_rule', pgAutoscaleMode: 'pg_autoscale_mode', pgNum: 'pg_num', pgNumMin: 'pg_num_min',"
                                + " targetSize: 'target_size', targetSizeRatio: 'target_size_ratio', addStorages: 'add_storages'}")
                .unsent("it is in the URL", "nodeName")
                .unsent("they go with the delete", "forceDestroy", "removeStorages", "removeEcprofile")
                .staying(
                        "a pool always has these, and the existing provider keeps them too",
                        "application",
                        "size",
                        "minSize",
                        "crushRule",
                        "pgAutoscaleMode",
                        "pgNum",
                        "pgNumMin")
                .verify();
    }

    @Test
    void anErasureCodedPairIsOneResource() {
        String coded = "erasureCoding: 'k=2,m=1', removeStorages: true, removeEcprofile: false, ";
        Plugin plugin = cluster.plugin();
        Managed pool = plugin.create(TOKEN, pool(coded));

        pool.up(pool(coded + "size: 4, pgNum: 256"));

        api.assertHolds(POOLS + "/vms-data/status", "{pg_num: 256}");
        api.assertHolds(POOLS + "/vms-metadata/status", "{size: 4, pg_num: 32}");
        assertThat(plugin.list(TOKEN)).containsExactly("pve1/vms");
        pool.destroy();
        assertThat(cluster.lastWrite().parameter("remove_ecprofile")).isEqualTo("0");
        assertThat(names()).containsExactly(".mgr");
        assertThat(api.get("/storage").findValuesAsText("storage")).doesNotContain("vms");
    }

    @Test
    void aPoolThatGoesBetweenTheListAndItsStatusIsGone() {
        Managed pool = cluster.plugin().create(TOKEN, pool(""));
        cluster.faults()
                .on("GET", POOLS + "/vms/status")
                .reply(500, "error with 'osd pool get': mon_cmd failed - unrecognized pool 'vms'");

        assertThat(pool.refresh()).isFalse();
    }

    @Test
    void aPoolWithImagesIsDeletedOnlyByForce() {
        Managed pool = cluster.plugin().create(TOKEN, pool("addStorages: true"));
        cluster.simulator().edit(Storages.class, storages -> storages.allocate("pve1", "vms", 100, "images", "raw", 1));

        assertThatThrownBy(pool::destroy).hasMessageContaining("still in use");
        pool.up(pool("addStorages: true, forceDestroy: true"));
        pool.destroy();
        assertThat(names()).containsExactly(".mgr");
    }

    @Test
    void anotherNodeIsOnlyAnotherWayToThePool() {
        Managed pool = cluster.plugin().create(TOKEN, pool("").replace("pve1", "pve2"));
        cluster.faults().nodeDown("pve2");

        assertThat(pool.up(pool("")).op()).isEqualTo(Step.Op.UPDATE);
        assertThat(pool.refresh()).isTrue();
    }

    @Test
    void aNodeWithoutCephProvesNoAbsence() {
        Plugin plugin = cluster.plugin();
        Managed pool = plugin.create(TOKEN, pool(""));
        cluster.simulator().edit(Ceph.class, Ceph::uninstall);

        assertThatThrownBy(pool::refresh).hasMessageContaining("not installed");
        assertThat(plugin.list(TOKEN)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"{}", "{nodeName: 'pve2'}"})
    void reportsHealth(String arguments) {
        Value status = cluster.plugin().invoke("proxmoxve:ceph/getStatus:getStatus", arguments);

        assertThat(status.get("healthStatus").text()).isEqualTo("HEALTH_OK");
        assertThat(status.get("quorumNames")).isEqualTo(Props.of("['pve1', 'pve2', 'pve3']"));
        assertThat(status.get("id"))
                .isEqualTo(status.get("fsid"))
                .isEqualTo(Json.toValue(api.get("/cluster/ceph/status").get("fsid")));
    }
}
