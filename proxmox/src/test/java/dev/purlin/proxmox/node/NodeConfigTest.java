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

    private final String node = cluster.node();
    private final String path = "/nodes/" + node + "/config";

    @Override
    protected Scenario scenario(String name) {
        return new Scenario(
                        TOKEN, ("{nodeName: '" + node + "', description: '# Rack 4\\n\\n%s: süd\\n'}").formatted(name))
                .storedAs(config -> api.assertHolds(path, "{description: '# Rack 4\\n\\n%s: süd\\n'}".formatted(name)))
                .updating("{description: 'moved'}")
                .removing("description")
                .replacing("{nodeName: '" + cluster.node(2) + "'}")
                .drifting(config -> api.put(path, "{description: 'theirs'}"))
                .deletedBy(config -> api.put(path, "{delete: 'description'}"))
                .without(Scenario.Part.EDIT_THAT_STAYS, "only the notes change");
    }

    @Test
    void otherOptionsAreLeftAloneAndTheDigestIsSent() {
        api.put(path, "{'startall-onboot-delay': 30}");
        Plugin plugin = cluster.plugin();
        Managed config = plugin.create(TOKEN, "{nodeName: '" + node + "', description: 'ours'}");
        assertThat(cluster.lastWrite().parameter("digest")).isNotEmpty();
        assertThat(plugin.invoke("proxmoxve:node/getConfig:getConfig", "{nodeName: '" + node + "'}"))
                .isEqualTo(Props.of("{id: '" + node + "', nodeName: '" + node + "', description: 'ours'}"));

        config.destroy();
        api.assertHolds(path, "{'startall-onboot-delay': 30, description: ''}");
    }
}
