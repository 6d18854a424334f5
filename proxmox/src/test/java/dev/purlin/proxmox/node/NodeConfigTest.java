package dev.purlin.proxmox.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class NodeConfigTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:node/config:Config";
    private static final String PATH = "/nodes/pve1/config";

    @Override
    protected Scenario scenario(String name) {
        return new Scenario(TOKEN, "{nodeName: 'pve1', description: '# Rack 4\\n\\n%s: süd\\n'}".formatted(name))
                .storedAs(config -> api.assertHolds(PATH, "{description: '# Rack 4\\n\\n%s: süd\\n'}".formatted(name)))
                .updating("{description: 'moved'}")
                .removing("description")
                .replacing("{nodeName: 'pve2'}")
                .drifting(config -> api.put(PATH, "{description: 'theirs'}"))
                .deletedBy(config -> api.put(PATH, "{delete: 'description'}"));
    }

    @Test
    void otherOptionsAreLeftAloneAndTheDigestIsSent() {
        api.put(PATH, "{'startall-onboot-delay': 30}");
        Plugin plugin = cluster.plugin();
        Managed config = plugin.create(TOKEN, "{nodeName: 'pve1', description: 'ours'}");
        assertThat(cluster.lastWrite().parameter("digest")).isNotEmpty();
        assertThat(plugin.invoke("proxmoxve:node/getConfig:getConfig", "{nodeName: 'pve1'}"))
                .isEqualTo(Props.of("{id: 'pve1', nodeName: 'pve1', description: 'ours'}"));

        config.destroy();
        api.assertHolds(PATH, "{'startall-onboot-delay': 30, description: ''}");
    }
}
