package dev.purlin.proxmox.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.proxmox.ProxmoxSuite;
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
        Stores.add(api, name);
        Stores.add(api, name + "b");
        return new Scenario(TOKEN, "{poolId: '%1$s', storageId: '%1$s'}".formatted(name))
                .storedAs(membership -> {
                    assertThat(api.get("/pools/" + name).findValuesAsText("storage"))
                            .containsOnly(name);
                    assertThat(membership.id()).isEqualTo(name + "/storage/" + name);
                    assertThat(membership.output("type").text()).isEqualTo("storage");
                })
                .replacing("{storageId: '%sb'}".formatted(name))
                .deletedBy(membership -> api.put("/pools/" + name, "{storage: '%s', delete: 1}".formatted(name)))
                .without(Scenario.Part.UPDATE, "every input replaces")
                .without(Scenario.Part.REMOVAL, "every input replaces")
                .without(Scenario.Part.DRIFT, "it exists or it does not");
    }

    @Test
    void aGuestMovesBetweenPoolsWithAWarning() {
        int guest = cluster.guestId();
        api.post("/nodes/" + cluster.node() + "/qemu", "{vmid: %d}".formatted(guest));
        api.post("/pools", "{poolid: 'lab'}");
        api.post("/pools", "{poolid: 'lab/web'}");
        Plugin plugin = cluster.plugin();
        Managed membership = plugin.create(TOKEN, "{poolId: 'lab', vmId: %d}".formatted(guest));

        membership.up("{poolId: 'lab/web', vmId: %d}".formatted(guest));

        assertThat(plugin.warnings()).containsExactly("moving guest " + guest + " out of the pool lab");
        assertThat(plugin.list(TOKEN)).as("left to the guest's poolId").noneMatch(id -> id.startsWith("lab/"));
        assertThat(plugin.importing(TOKEN, membership.id()).state().inputs())
                .isEqualTo(Props.of("{poolId: 'lab/web', vmId: %d}".formatted(guest)));
    }
}
