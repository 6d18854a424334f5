package dev.purlin.proxmox.hardware;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.ProxmoxFill;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.proxmox.SentStrings;
import dev.purlin.simulator.Exchange;
import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the three kinds of mapping all do. The entries are for nodes that do not exist, so no hardware is looked at. */
abstract class MappingSuite extends ProxmoxSuite {
    final String token;
    final String path;

    private final String kind;
    private final String device;
    private final String stored;

    /** {@code device} is an entry's properties besides its node, and {@code stored} what Proxmox holds for them. */
    MappingSuite(String kind, String device, String stored) {
        this.token = "proxmoxve:hardware/mapping/" + kind.toLowerCase(Locale.ROOT) + ":" + kind;
        this.path = "/cluster/mapping/" + kind.toLowerCase(Locale.ROOT);
        this.kind = kind;
        this.device = device;
        this.stored = stored;
    }

    @Override
    protected Scenario scenario(String name) {
        String own = path + "/" + name;
        return new Scenario(token, "{name: '%s', comment: 'first', maps: %s}".formatted(name, on("spare2", "spare3")))
                .storedAs(mapping -> {
                    api.assertHolds(own, "{description: 'first'}");
                    assertThat(entries(name))
                            .containsExactlyInAnyOrder("node=spare2," + stored, "node=spare3," + stored);
                })
                .updating("{maps: " + on("spare3") + "}")
                .removing("comment")
                .replacing("{name: '" + name + "b'}")
                .drifting(mapping -> api.put(own, "{map: 'node=spare2," + stored + "'}"))
                .deletedBy(mapping -> api.delete(own));
    }

    @Test
    void anEditBetweenTheReadAndTheWriteSurvives() {
        Managed mapping = start().create(token, "{name: 'lab', maps: " + on("spare2") + "}");
        cluster.faults()
                .on("PUT", path + "/lab")
                .run(() -> api.put(path + "/lab", "{map: 'node=spare2," + stored + "', description: 'theirs'}"));

        mapping.up("{name: 'lab', maps: " + on("spare2", "spare3") + "}");

        assertThat(cluster.requests("PUT", path + "/lab"))
                .extracting(Exchange::status)
                .containsExactly(500, 200);
        api.assertHolds(path + "/lab", "{description: 'theirs'}");
        assertThat(entries("lab")).hasSize(2);
    }

    @Test
    void lookupsFindItAndSayWhichNodeLacksIt() {
        Plugin plugin = start();
        plugin.create(token, "{name: 'lab', maps: " + on("spare2") + "}");
        String lookup = "proxmoxve:hardware/mapping/get" + kind + ":get" + kind;

        Value found = plugin.invoke(lookup, "{name: 'lab'}");
        Value listed = plugin.invoke(
                "proxmoxve:hardware/getMappings:getMappings",
                "{type: '" + kind.toLowerCase(Locale.ROOT) + "', checkNode: '" + cluster.node() + "'}");

        assertThat(found.get("id").text()).isEqualTo("lab");
        assertThat(found.get("comment")).isEqualTo(new Value.Str(""));
        assertThat(found.get("maps").get(0).fields())
                .containsAllEntriesOf(Props.of(on("spare2")).get(0).fields());
        assertThat(listed.get("ids")).isEqualTo(Props.of("['lab']"));
        assertThat(listed.get("checks"))
                .isEqualTo(Props.of("[{mappingId: 'lab', severity: 'warning', message: 'No mapping for node %s.'}]"
                        .formatted(cluster.node())));
        assertThatThrownBy(() -> plugin.invoke(lookup, "{name: 'other'}")).hasMessageContaining("there is no");
    }

    @Test
    void aMappingWithoutEntriesIsRefused() {
        assertThat(start().resource(token).problems("{name: 'lab', maps: []}"))
                .singleElement()
                .asString()
                .contains("maps");
    }

    Fill fill() {
        return ProxmoxFill.of(cluster, token)
                .onWire(mapping -> SentStrings.split(cluster.lastWrite(), "map"))
                .named("{name: 'id', '*.comment': 'description', maps: 'map'}");
    }

    private String on(String... nodes) {
        return Stream.of(nodes)
                .map(node -> "{node: '" + node + "', " + device + "}")
                .collect(Collectors.joining(", ", "[", "]"));
    }

    private List<String> entries(String name) {
        return api.get(path + "/" + name)
                .path("map")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }
}
