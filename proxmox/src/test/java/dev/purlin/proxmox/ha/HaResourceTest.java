package dev.purlin.proxmox.ha;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.purlin.proxmox.ProxmoxFill;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.proxmox.SeededGuests;
import dev.purlin.simulator.Exchange;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class HaResourceTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:index/haresource:Haresource";

    @Override
    protected Scenario scenario(String name) {
        String sid = "vm:" + SeededGuests.add(cluster, "qemu");
        String path = "/cluster/ha/resources/" + sid;
        return new Scenario(
                        TOKEN,
                        "{resourceId: '%s', state: 'stopped', failback: false, maxRestart: 0, comment: 'db'}"
                                .formatted(sid))
                .storedAs(resource -> {
                    api.assertHolds(path, "{state: 'stopped', failback: 0, max_restart: 0, comment: 'db'}");
                    assertThat(resource.output("type").text()).isEqualTo("vm");
                })
                .updating("{state: 'enabled', maxRelocate: 3}")
                .removing("state", "failback", "maxRestart", "comment")
                .replacing("{resourceId: 'vm:%d'}".formatted(SeededGuests.add(cluster, "qemu")))
                .drifting(resource -> api.put(path, "{delete: 'max_restart'}"))
                .deletedBy(resource -> api.delete(path));
    }

    @Test
    void sendsEveryProperty() {
        ProxmoxFill.of(cluster, TOKEN)
                .with("{resourceId: 'ct:%d', type: 'ct', state: 'disabled'}"
                        .formatted(SeededGuests.add(cluster, "lxc")))
                .named("{resourceId: 'sid', maxRestart: 'max_restart', maxRelocate: 'max_relocate'}")
                .except("it needs version 8, where HaGroupTest sets it", "group")
                .staying("it follows from resourceId", "type")
                .verify();
    }

    @Test
    void writesAgainWhenTheDigestHasGoneStale() {
        String sid = "vm:" + SeededGuests.add(cluster, "qemu");
        String path = "/cluster/ha/resources/" + sid;
        Managed resource = start().create(TOKEN, "{resourceId: '%s'}".formatted(sid));
        cluster.faults().on("PUT", path).run(() -> api.put(path, "{comment: 'theirs'}"));

        resource.up("{resourceId: '%s', state: 'ignored'}".formatted(sid));

        assertThat(cluster.requests("PUT", path)).extracting(Exchange::status).containsExactly(500, 200);
        api.assertHolds(path, "{state: 'ignored', comment: 'theirs'}");
    }

    @Test
    void countsADeleteWhoseReplyWasLost() {
        Managed resource = start().create(TOKEN, "{resourceId: 'vm:%d'}".formatted(SeededGuests.add(cluster, "qemu")));
        cluster.faults().on("DELETE", "/cluster/ha/.*").afterHandler().drop();

        resource.destroy();

        assertThat(api.get("/cluster/ha/resources")).isEmpty();
    }

    @Test
    void goesWithAGuestThatIsPurged() {
        int vmid = SeededGuests.add(cluster, "qemu");
        Managed resource = start().create(TOKEN, "{resourceId: 'vm:%d'}".formatted(vmid));
        String guest = "/nodes/" + cluster.node() + "/qemu/" + vmid;
        assertThatThrownBy(() -> api.delete(guest)).hasMessageContaining("used in HA resources");

        api.call("DELETE", guest, "{purge: 1}");

        assertThat(resource.refresh()).isFalse();
    }

    @Test
    void refusesATypeThatContradictsTheId() {
        assertThat(start().resource(TOKEN).problems("{resourceId: 'vm:100', type: 'ct'}"))
                .singleElement(STRING)
                .contains("must agree with resourceId");
    }

    @Test
    void looksResourcesUp() {
        String vm = "vm:" + SeededGuests.add(cluster, "qemu");
        String ct = "ct:" + SeededGuests.add(cluster, "lxc");
        api.post("/cluster/ha/resources", "{sid: '%s', max_restart: 0}".formatted(vm));
        api.post("/cluster/ha/resources", "{sid: '%s'}".formatted(ct));
        String all = "proxmoxve:index/getHaresources:getHaresources";

        assertThat(start().invoke("proxmoxve:index/getHaresource:getHaresource", "{resourceId: '%s'}".formatted(vm)))
                .isEqualTo(Props.of("""
                        {id: '%1$s', resourceId: '%1$s', type: 'vm', state: 'started', group: '', failback: true,
                         maxRestart: 0, maxRelocate: 1, comment: ''}""".formatted(vm)));
        assertThat(start().invoke(all, "{}"))
                .isEqualTo(Props.of("{id: 'haresources', resourceIds: ['%s', '%s']}".formatted(ct, vm)));
        assertThat(start().invoke(all, "{type: 'vm'}"))
                .isEqualTo(Props.of("{id: 'haresources:vm', type: 'vm', resourceIds: ['%s']}".formatted(vm)));
    }
}
