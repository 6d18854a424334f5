package dev.purlin.proxmox.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.simulator.guest.Guests;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class MembershipTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:pool/membership:Membership";

    @Override
    protected Scenario scenario(String name) {
        api.post("/pools", "{poolid: '%s'}".formatted(name));
        return new Scenario(TOKEN, "{poolId: '%s', storageId: 'local'}".formatted(name))
                .storedAs(membership -> {
                    assertThat(api.get("/pools/" + name).findValuesAsText("storage"))
                            .containsOnly("local");
                    assertThat(membership.id()).isEqualTo(name + "/storage/local");
                    assertThat(membership.output("type").text()).isEqualTo("storage");
                })
                .replacing("{storageId: 'local-lvm'}")
                .deletedBy(membership -> api.put("/pools/" + name, "{storage: 'local', delete: 1}"))
                .without(Scenario.Part.UPDATE, "every input replaces")
                .without(Scenario.Part.REMOVAL, "every input replaces")
                .without(Scenario.Part.DRIFT, "it exists or it does not");
    }

    @Test
    void aGuestMovesBetweenPoolsWithAWarning() {
        cluster.simulator().edit(Guests.class, guests -> guests.create("pve2", "qemu", 100));
        api.post("/pools", "{poolid: 'lab'}");
        api.post("/pools", "{poolid: 'lab/web'}");
        Plugin plugin = cluster.plugin();
        Managed membership = plugin.create(TOKEN, "{poolId: 'lab', vmId: 100}");

        membership.up("{poolId: 'lab/web', vmId: 100}");

        assertThat(plugin.warnings()).containsExactly("moving guest 100 out of the pool lab");
        assertThat(plugin.list(TOKEN)).as("left to the guest's poolId").isEmpty();
        assertThat(plugin.importing(TOKEN, membership.id()).state().inputs())
                .isEqualTo(Props.of("{poolId: 'lab/web', vmId: 100}"));
    }
}
