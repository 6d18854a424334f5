package dev.purlin.proxmox.realm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.purlin.kit.Operation;
import dev.purlin.proxmox.Cluster;
import dev.purlin.proxmox.ProxmoxFill;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.simulator.Exchange;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SyncTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:realm/sync:Sync";

    // The simulator contacts no directory.
    private final InetSocketAddress address =
            cluster.isHost() ? Cluster.site() : InetSocketAddress.createUnresolved("localhost", 389);

    private AutoCloseable directory = () -> {};

    @BeforeEach
    void serve() throws Exception {
        if (cluster.isHost()) {
            directory = new Directory(address);
        }
    }

    @AfterEach
    void stopServing() throws Exception {
        directory.close();
    }

    @Override
    protected Scenario scenario(String name) {
        addRealm(name);
        addRealm(name + "b");
        return new Scenario(TOKEN, "{realm: '%s', scope: 'both', enableNew: false}".formatted(name))
                .storedAs(sync -> {
                    assertThat(cluster.requests("POST", "/access/domains/" + name + "/sync"))
                            .last()
                            .extracting(Exchange::parameters)
                            .isEqualTo(Props.json("{scope: 'both', 'enable-new': '0'}"));
                    if (cluster.isHost()) {
                        api.assertHolds(
                                "/access/users/" + Directory.USER + "@" + name,
                                "{email: '%s'}".formatted(Directory.EMAIL));
                    }
                })
                .updating("{removeVanished: 'entry;acl'}")
                .removing("enableNew")
                .replacing("{realm: '%sb'}".formatted(name))
                .unreadable("scope", "enableNew")
                .outlivesDelete()
                .without(Scenario.Part.DRIFT, "the server keeps nothing of a sync's options")
                .without(Scenario.Part.OUTSIDE_DELETION, "it cannot be made again without its realm")
                .without(
                        "the server keeps nothing of a sync",
                        Scenario.Part.EDIT_THAT_STAYS,
                        Scenario.Part.EDIT_THAT_STOPS,
                        Scenario.Part.FAILED_UPDATE);
    }

    @Test
    void sendsEveryProperty() {
        addRealm("corp");
        api.put("/access/domains/corp", "{'sync-defaults-options': 'scope=users'}");
        ProxmoxFill.of(cluster, TOKEN)
                .with("{realm: 'corp', removeVanished: 'acl;properties'}")
                .unsent("it is in the URL", "realm")
                .unreadable("scope", "removeVanished", "enableNew", "full", "purge", "dryRun")
                .verify();
    }

    @Test
    void isGoneWithItsRealm() {
        addRealm("corp");
        Managed sync = start().create(TOKEN, "{realm: 'corp', scope: 'users'}");

        api.delete("/access/domains/corp");

        assertThat(sync.refresh()).isFalse();
    }

    @Test
    void aFailedSyncIsRunAgainByTheNextUpdate() {
        addRealm("corp");
        Managed sync = start().create(TOKEN, "{realm: 'corp', scope: 'users'}");
        cluster.faults().failTask("auth-realm-sync", "Connection refused");

        assertThatThrownBy(() -> sync.up("{realm: 'corp', scope: 'both'}"))
                .hasMessageContaining("syncing realm corp failed: Connection refused");
        sync.up("{realm: 'corp', scope: 'both'}");

        assertThat(cluster.writes())
                .extracting(sent -> sent.parameter("scope"))
                .containsExactly("users", "both", "both");
    }

    @Test
    void aDryRunShowsItsLog() {
        addRealm("corp");
        Plugin plugin = start();

        plugin.create(TOKEN, "{realm: 'corp', scope: 'users', dryRun: true}");

        assertThat(plugin.logged(Operation.Level.INFO)).singleElement(STRING).contains("changes were NOT written");
    }

    /** The user is made first, so that a sync makes nothing that the test would not know of. */
    private void addRealm(String name) {
        api.post(
                "/access/domains",
                "{realm: '%s', type: 'ldap', server1: '%s', port: %d, base_dn: '%s', user_attr: 'uid'}"
                        .formatted(name, address.getHostString(), address.getPort(), Directory.BASE));
        api.post("/access/users", "{userid: '%s@%s'}".formatted(Directory.USER, name));
    }
}
