package dev.purlin.proxmox.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.ProxmoxFill;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.proxmox.SeededGuests;
import dev.purlin.simulator.guest.Guests;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import dev.purlin.testkit.Step;
import org.junit.jupiter.api.Test;

class ReplicationTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:index/replication:Replication";
    private static final String ALL = "/cluster/replication";

    ReplicationTest() {
        cluster.notOnHost("needs three nodes that have the same ZFS storage");
    }

    @Override
    protected Scenario scenario(String name) {
        int vmid = SeededGuests.onZfs(cluster, "qemu");
        String path = ALL + "/" + vmid + "-1";
        return new Scenario(TOKEN, job(vmid, "schedule: '*/5', rate: 12.5, disable: true, comment: 'db'"))
                .storedAs(job -> {
                    api.assertHolds(path, "{target: 'pve2', schedule: '*/5', rate: '12.5', disable: 1, comment: 'db'}");
                    assertThat(job.output("guest").text()).isEqualTo(Integer.toString(vmid));
                    assertThat(job.output("jobnum").text()).isEqualTo("1");
                    assertThat(job.output("source").text()).isEqualTo("pve1");
                })
                .updating("{schedule: 'hourly', rate: 100}")
                .removing("schedule", "rate", "disable", "comment")
                .replacing("{target: 'pve3'}")
                .drifting(job -> api.put(path, "{delete: 'schedule'}"))
                .deletedBy(job -> api.call("DELETE", path, "{force: 1}"));
    }

    @Test
    void sendsEveryProperty() {
        ProxmoxFill.of(cluster, TOKEN)
                .with("{resourceId: '%d-{n}', target: 'pve3', schedule: 'sun 01:00'}"
                        .formatted(SeededGuests.onZfs(cluster, "lxc")))
                .named("{resourceId: 'id'}")
                .verify();
    }

    @Test
    void aDeleteEndsWhenTheJobHasGone() {
        Managed job = start().create(TOKEN, job(SeededGuests.onZfs(cluster, "qemu"), ""));

        job.destroy();

        assertThat(cluster.lastWrite().parameters()).isEmpty();
        assertThat(api.get(ALL)).isEmpty();
    }

    @Test
    void aNewNumberForTheSameTargetDeletesFirst() {
        String inputs = job(SeededGuests.onZfs(cluster, "qemu"), "");

        assertThat(start().create(TOKEN, inputs).up(inputs.replace("-1", "-2")).op())
                .isEqualTo(Step.Op.DELETE_THEN_REPLACE);
    }

    @Test
    void aGuestThatMovesToTheTargetCausesNoReplacement() {
        int vmid = SeededGuests.onZfs(cluster, "qemu");
        Managed job = start().create(TOKEN, job(vmid, ""));
        cluster.simulator()
                .edit(Guests.class, guests -> guests.find(vmid).orElseThrow().moveTo("pve2"));

        job.refresh();

        assertThat(job.output("source").text()).isEqualTo("pve2");
        assertThat(job.up(job(vmid, "rate: 5")).changes()).containsOnlyKeys("rate");
        api.assertHolds(ALL + "/" + job.id(), "{target: 'pve1', rate: 5}");
    }

    @Test
    void looksJobsUp() {
        int vmid = SeededGuests.onZfs(cluster, "qemu");
        Managed job = start().create(TOKEN, job(vmid, "rate: 2.5"));
        Value expected = Props.of("""
                {id: '%1$d-1', type: 'local', target: 'pve2', schedule: '*/15', rate: 2.5, disable: false, comment: '',
                 guest: %1$d, jobnum: 1, source: 'pve1'}""".formatted(vmid));

        assertThat(start().invoke("proxmoxve:index/getReplication:getReplication", "{id: '%s'}".formatted(job.id())))
                .isEqualTo(expected);
        api.delete(ALL + "/" + job.id());
        assertThat(start().invoke("proxmoxve:index/getReplications:getReplications", "{}")
                        .get("replications")
                        .items())
                .containsExactly(expected.with("removeJob", new Value.Str("full")));
    }

    private static String job(int vmid, String more) {
        return "{resourceId: '%d-1', type: 'local', target: 'pve2', %s}".formatted(vmid, more);
    }
}
