package dev.purlin.proxmox.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.purlin.proxmox.ProxmoxFill;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.proxmox.guest.Ground;
import dev.purlin.simulator.guest.GuestControls;
import dev.purlin.simulator.storage.Storages;
import dev.purlin.simulator.storage.Volume;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Scenario;
import java.time.Duration;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class SnapshotTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:index/snapshot:Snapshot";

    private final int id = cluster.guestId();
    private final String guest = "/nodes/" + cluster.node() + "/qemu/" + id;
    private final Ground ground = new Ground(cluster);

    private void provideGuest() {
        ground.once("guest", () -> {
            if (cluster.isHost()) {
                ground.storages("local-lvm");
            } else {
                // Snapshots are told apart by their seconds.
                cluster.simulator()
                        .onExchange(sent -> cluster.faults().advanceClock(Duration.ofSeconds(sent.isWrite() ? 1 : 0)));
            }
            api.post(
                    "/nodes/" + cluster.node() + "/qemu",
                    "{vmid: %d, scsi0: 'local-lvm:1%s'}".formatted(id, cluster.isHost() ? ",format=qcow2" : ""));
        });
    }

    /** A real host can delete and take a snapshot within the second by which two are told apart. */
    @Override
    protected Plugin start() {
        Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(cluster.isHost() ? 1 : 0));
        return super.start();
    }

    @Override
    protected Scenario scenario(String name) {
        provideGuest();
        Function<Managed, String> path =
                snapshot -> guest + "/snapshot/" + snapshot.output("name").text();
        return new Scenario(TOKEN, "{vmId: %d, name: '%s', description: 'before'}".formatted(id, name))
                .storedAs(snapshot -> assertThat(api.get(path.apply(snapshot) + "/config")
                                .path("description")
                                .asText())
                        .startsWith("before"))
                .updating("{description: 'after'}")
                .removing("description")
                .replacing("{name: '%s-2'}".formatted(name))
                .drifting(snapshot -> api.put(path.apply(snapshot) + "/config", "{description: 'edited'}"))
                .deletedBy(snapshot -> api.delete(path.apply(snapshot)))
                .without("one text is all that changes", Scenario.Part.EDIT_THAT_STAYS);
    }

    @Test
    void noInputIsDropped() {
        cluster.notOnHost("saving the memory takes Proxmox's own QEMU");
        provideGuest();
        api.post(guest + "/status/start", "{}");
        ProxmoxFill.of(cluster, TOKEN)
                .with("{vmId: %d, name: 'snap{n}'}".formatted(id))
                .named("{name: 'snapname', includeRam: 'vmstate'}")
                .unsent("it is in the path", "vmId")
                .verify();
    }

    @Test
    void itFollowsItsGuestAndItsDeleteRollsNothingBack() {
        cluster.notOnHost("it needs two nodes");
        cluster.simulator()
                .edit(
                        Storages.class,
                        storages ->
                                storages.put(new Volume("pve2", "local", "vztmpl/a.tar.zst", "vztmpl", "tzst", 1, 0)));
        api.post("/nodes/pve2/lxc", "{vmid: 300, ostemplate: 'local:vztmpl/a.tar.zst', rootfs: 'local-lvm:1'}");
        Plugin plugin = cluster.plugin();
        Managed snapshot = plugin.create(TOKEN, "{vmId: 300, name: 'before'}");
        api.put("/nodes/pve2/lxc/300/config", "{cores: 3}");
        cluster.simulator().edit(GuestControls.class, controls -> controls.moveByHa(300, "pve3"));

        assertThat(plugin.invoke("proxmoxve:index/getSnapshots:getSnapshots", "{vmId: 300}")
                        .get("snapshots")
                        .items())
                .map(one -> one.get("name").text())
                .containsExactly("before");
        assertThat(plugin.list(TOKEN)).containsExactly("300/before");
        snapshot.destroy();

        api.assertHolds("/nodes/pve3/lxc/300/config", "{cores: 3, parent: ''}");
    }

    @Test
    void whatProxmoxWouldRefuseIsFoundAtPreview() {
        cluster.notOnHost("it names guests of its own");
        api.put("/storage/local", "{content: 'images'}");
        api.post("/nodes/pve1/qemu", "{vmid: 300, scsi0: 'local:1,format=raw'}");
        Plugin plugin = cluster.plugin();

        plugin.resource(TOKEN, "raw").preview("{vmId: 300}");
        plugin.resource(TOKEN, "missing").preview("{vmId: 301}");
        plugin.resource("proxmoxve:index/vmLegacy:VmLegacy").preview("{nodeName: 'pve1', vmId: 302, disks: []}");
        plugin.resource(TOKEN, "later").preview("{vmId: 302}");

        assertThat(plugin.preflight())
                .satisfiesExactly(
                        raw -> assertThat(raw).contains("takes no snapshots"),
                        missing -> assertThat(missing).contains("301, which does not exist"));
    }
}
