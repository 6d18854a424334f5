package dev.purlin.proxmox.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class UserTokenTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:user/token:Token";

    @Override
    protected Scenario scenario(String name) {
        String path = "/access/users/" + name + "@pve/token/ci";
        api.post("/access/users", "{userid: '%s@pve'}".formatted(name));
        return new Scenario(
                        TOKEN,
                        "{userId: '%s@pve', tokenName: 'ci', comment: 'builds', expirationDate: '2040-01-01T00:00:00Z', privilegesSeparation: false}"
                                .formatted(name))
                .storedAs(token -> {
                    api.assertHolds(path, "{comment: 'builds', expire: 2208988800, privsep: 0}");
                    assertThat(token.id()).isEqualTo(name + "@pve!ci");
                    assertWorks(token);
                })
                .updating("{comment: 'deploys', expirationDate: '2041-01-01T00:00:00Z'}")
                .removing("comment", "expirationDate", "privilegesSeparation")
                .replacing("{tokenName: 'cd'}")
                .drifting(token -> api.put(path, "{privsep: 1}"))
                .deletedBy(token -> api.delete(path));
    }

    @Test
    void aSecretThatWasLostOnTheWayIsIssuedAgain() {
        cluster.faults().on("POST", ".*/token/ci").afterHandler().drop();
        assertWorks(cluster.plugin().create(TOKEN, "{userId: 'root@pam', tokenName: 'ci'}"));
    }

    @Test
    void aTokenIsGoneWithItsUser() {
        api.post("/access/users", "{userid: 'ada@pve'}");
        Managed token = cluster.plugin().create(TOKEN, "{userId: 'ada@pve', tokenName: 'ci'}");
        api.delete("/access/users/ada@pve");
        assertThat(token.refresh()).isFalse();
        assertThatThrownBy(() -> token.up("{userId: 'ada@pve', tokenName: 'ci'}"))
                .hasMessageContaining("ada@pve");
    }

    @Test
    void aTokenThatTheCallerMayNotSeeIsNotGone() {
        api.post("/access/users", "{userid: 'ada@pve'}");
        Managed token = cluster.plugin().create(TOKEN, "{userId: 'ada@pve', tokenName: 'ci'}");
        assertThatThrownBy(token.in(cluster.pluginAllowed("Sys.Audit"))::refresh)
                .hasMessageContaining("Permission check failed");
    }

    private void assertWorks(Managed token) {
        assertThat(token.output("value").hasSecret()).isTrue();
        Plugin plugin = cluster.plugin(
                "{apiToken: '%s'}".formatted(token.output("value").text()));
        assertThat(plugin.invoke("proxmoxve:index/getVersion:getVersion", "{}")
                        .get("release")
                        .text())
                .isNotEmpty();
    }
}
