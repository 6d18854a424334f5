package dev.purlin.proxmox.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.purlin.proxmox.Cluster;
import dev.purlin.proxmox.Outsider;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.LifecycleSuite;
import dev.purlin.testkit.Scenario;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests for {@link HostRunTest} to run, most of which go wrong on purpose. No other run finds them. */
final class Samples {
    private static final String GROUP = "proxmoxve:index/groupLegacy:GroupLegacy";

    private Samples() {}

    private static void makeAMess(Cluster cluster) {
        Outsider api = cluster.api;
        String name = LifecycleSuite.unique();
        String node = "/nodes/" + cluster.node();
        int guest = cluster.guestId();
        cluster.plugin().create(GROUP, "{groupId: '%s'}".formatted(name));
        cluster.pluginAllowed("Sys.Audit");
        api.post(
                node + "/qemu",
                "{vmid: %d, scsi0: '%s:1', protection: 1, start: 1}".formatted(guest, cluster.storage("images")));
        api.post("/pools", "{poolid: '%s'}".formatted(name));
        api.put("/pools", "{poolid: '%s', vms: %d}".formatted(name, guest));
        api.post("/cluster/firewall/groups", "{group: '%s'}".formatted(name));
        api.post("/cluster/firewall/groups/" + name, "{type: 'in', action: 'DROP'}");
        api.post("/cluster/firewall/rules", "{type: 'group', action: '%s'}".formatted(name));
        api.post("/cluster/sdn/zones", "{zone: '%s', type: 'simple'}".formatted(name));
        api.post("/cluster/sdn/vnets", "{vnet: 'v%1$s', zone: '%1$s'}".formatted(name));
        api.put("/cluster/sdn", "{}");
        api.post(node + "/network", "{iface: 'vmbr77', type: 'bridge'}");
        api.put(node + "/dns", "{search: 'mess.example'}");
        api.put("/cluster/options", "{keyboard: 'fr', migration: 'type=insecure', language: 'it'}");
    }

    static class Passing extends ProxmoxSuite {
        @Override
        protected Scenario scenario(String name) {
            String path = "/access/groups/" + name;
            return new Scenario(GROUP, "{groupId: '%s', comment: 'a'}".formatted(name))
                    .storedAs(group -> api.assertHolds(path, "{comment: 'a'}"))
                    .updating("{comment: 'b'}")
                    .removing("comment")
                    .replacing("{groupId: '%s'}".formatted(cluster.node(4)))
                    .drifting(group -> api.put(path, "{comment: 'c'}"))
                    .deletedBy(group -> api.delete(path))
                    .without(Scenario.Part.EDIT_THAT_STAYS, "only the comment changes");
        }

        @Test
        void needsASimulator() {
            assertThat(new Cluster(Simulator.start()).isHost()).isTrue();
        }
    }

    static class Failing {
        @RegisterExtension
        final Cluster cluster = Cluster.start();

        @Test
        void failsHalfWay() {
            makeAMess(cluster);
            throw new AssertionError("the mess is made");
        }

        @Test
        void swallowsTheRefusalOfATrespass() {
            assertThat(catchThrowable(
                            () -> cluster.plugin().importing(GROUP, "theirs").destroy()))
                    .isNotNull();
        }

        @Test
        void grantsToAStranger() {
            cluster.api.put("/access/acl", "{path: '/', roles: 'Administrator', groups: 'theirs'}");
        }

        @Test
        void doesWhatCannotBeUndone() {
            cluster.api.post("/nodes/" + cluster.node() + "/stopall", "{}");
        }
    }

    static class FailingEarly {
        FailingEarly() {
            makeAMess(Cluster.start());
            throw new AssertionError("the mess is made");
        }

        @Test
        void neverRuns() {}
    }

    static class Hanging {
        @Test
        void waitsForTheInterrupt() throws InterruptedException {
            makeAMess(Cluster.start());
            System.out.println("waiting");
            new CountDownLatch(1).await();
        }
    }
}
