package dev.purlin.proxmox.ha;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.purlin.proxmox.Cluster;
import dev.purlin.proxmox.ProxmoxFill;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.proxmox.SeededGuests;
import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class HaGroupTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:index/hagroup:Hagroup";
    private static final String RESOURCE = "proxmoxve:index/haresource:Haresource";
    private static final String WEB = "{group: 'web', nodes: {pve1: 2, pve2: null}}";

    HaGroupTest() {
        super(new Cluster(Simulator.startVersion8()));
    }

    @Override
    protected Scenario scenario(String name) {
        String path = "/cluster/ha/groups/" + name;
        return new Scenario(
                        TOKEN,
                        "{group: '%s', nodes: {pve1: 2, pve2: 0}, restricted: true, comment: ' web '}".formatted(name))
                .storedAs(group -> api.assertHolds(path, "{nodes: 'pve2,pve1:2', restricted: 1, comment: 'web'}"))
                .updating("{nodes: {pve3: 1}, noFailback: true}")
                .removing("restricted", "comment")
                .replacing("{group: '%sb'}".formatted(name))
                .drifting(group -> api.put(path, "{nodes: 'pve1'}"))
                .deletedBy(group -> api.delete(path));
    }

    @Test
    void sendsEveryProperty() {
        ProxmoxFill.of(cluster, TOKEN)
                .with("{nodes: {pve1: 3}}")
                .named("{noFailback: 'nofailback'}")
                .onWire(group -> HaRuleTest.withNodesAsObject(cluster.lastWrite()))
                .verify();
    }

    @Test
    void keepsANodeWhosePriorityIsNull() {
        Managed group = start().create("proxmoxve:HA/hAGroup:HAGroup", WEB);

        assertThat(cluster.lastWrite().parameter("nodes")).isEqualTo("pve1:2,pve2");
        assertThat(group.refresh()).isTrue();
        assertThat(group.preview(WEB).changes()).isEmpty();
    }

    @Test
    void refusesAKeyThatIsNoNode() {
        assertThat(start().resource(TOKEN).problems("{group: 'web', nodes: {'pve1,pve2': 1}}"))
                .singleElement(STRING)
                .contains("must have a node's name as its key");
    }

    @Test
    void looksGroupsUp() {
        api.post("/cluster/ha/groups", "{group: 'web', nodes: 'pve1:2,pve2', nofailback: 1}");
        api.post("/cluster/ha/groups", "{group: 'db', nodes: 'pve3'}");

        assertThat(start().invoke("proxmoxve:index/getHagroup:getHagroup", "{group: 'web'}"))
                .isEqualTo(
                        Props.of(
                                "{id: 'web', group: 'web', nodes: {pve1: 2, pve2: 0}, noFailback: true, restricted: false, comment: ''}"));
        assertThat(start().invoke("proxmoxve:index/getHagroups:getHagroups", "{}"))
                .isEqualTo(Props.of("{id: 'hagroups', groupIds: ['db', 'web']}"));
    }

    @Test
    void placesAResource() {
        start().create(TOKEN, WEB);
        String sid = "vm:" + SeededGuests.add(cluster, "qemu");

        Managed resource = start().create(RESOURCE, "{resourceId: '%s', group: 'web'}".formatted(sid));
        api.assertHolds("/cluster/ha/resources/" + sid, "{group: 'web'}");
        resource.up("{resourceId: '%s'}".formatted(sid));
        api.assertHolds("/cluster/ha/resources/" + sid, "{group: ''}");
    }

    @Test
    void namesWhatNeedsVersion9InThePreview() {
        assertThatThrownBy(() -> start().resource(RESOURCE).preview("{resourceId: 'vm:100', failback: false}"))
                .hasMessageContaining("failback needs Proxmox VE 9");
        assertThatThrownBy(() -> start().resource(HaRuleTest.TOKEN)
                        .preview("{rule: 'web', type: 'node-affinity', resources: ['vm:100'], nodes: {pve1: 1}}"))
                .hasMessageContaining("rule needs Proxmox VE 9");
        assertThat(start().list(HaRuleTest.TOKEN)).isEmpty();
    }

    @Test
    void isGoneOnceTheClusterHasRules() {
        Managed group = start().create(TOKEN, WEB);
        try (var upgraded = new Cluster(Simulator.start())) {
            Plugin plugin = upgraded.plugin();

            group.in(plugin).destroy();
            assertThat(group.in(plugin).refresh()).isFalse();
            assertThat(plugin.list(TOKEN)).isEmpty();
            assertThatThrownBy(() -> plugin.resource(TOKEN).preview(WEB)).hasMessageContaining("needs Proxmox VE 8");
            assertThatThrownBy(() -> plugin.resource(RESOURCE).preview("{resourceId: 'vm:100', group: 'web'}"))
                    .hasMessageContaining("use a Harule");
        }
    }
}
