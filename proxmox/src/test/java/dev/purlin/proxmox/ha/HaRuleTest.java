package dev.purlin.proxmox.ha;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.proxmox.ProxmoxFill;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.proxmox.SeededGuests;
import dev.purlin.simulator.Exchange;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HaRuleTest extends ProxmoxSuite {
    static final String TOKEN = "proxmoxve:index/harule:Harule";

    private final String node = cluster.node();

    HaRuleTest() {
        cluster.needs("HA rules", () -> api.get("/cluster/ha/rules").isArray());
    }

    @Override
    protected Scenario scenario(String name) {
        String path = "/cluster/ha/rules/" + name;
        String first = managedGuest();
        String second = managedGuest();
        return new Scenario(TOKEN, """
                        {rule: '%s', type: 'node-affinity', resources: ['%s', '%s'], nodes: {'%s': 5},
                         strict: true, comment: 'two\\nlines'}""".formatted(name, second, first, node))
                .storedAs(rule -> api.assertHolds(
                        path,
                        "{resources: '%s,%s', nodes: '%s:5', strict: 1, comment: 'two\\nlines'}"
                                .formatted(first, second, node)))
                .updating("{resources: ['%s'], nodes: {'%s': 1}, disable: true}".formatted(first, node))
                .removing("strict", "comment")
                .replacing("{rule: '%sb'}".formatted(name))
                .drifting(rule -> api.put(path, "{type: 'node-affinity', disable: 1}"))
                .deletedBy(rule -> api.delete(path));
    }

    @Test
    void sendsEveryProperty() {
        ProxmoxFill.of(cluster, TOKEN)
                .with("{resources: ['%s', '%s']}".formatted(managedGuest(), managedGuest()))
                .variant("{type: 'node-affinity', nodes: {'%s': 3}, affinity: null}".formatted(node))
                .variant("{type: 'resource-affinity', nodes: null, strict: null, affinity: 'positive'}")
                .onWire(rule -> withNodesAsObject(cluster.lastWrite()))
                .verify();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            type: 'node-affinity', resources: ['vm:100']                                   | must name at least one node
            type: 'node-affinity', resources: ['100'], nodes: {pve1: 1}                    | as in vm:100
            type: 'node-affinity', resources: ['vm:100'], nodes: {a: 1}, affinity: 'negative' | other type of rule
            type: 'resource-affinity', resources: ['vm:100', 'ct:101']                     | positive or negative
            type: 'resource-affinity', resources: ['vm:100'], affinity: 'negative'         | at least two
            """)
    void refusesWhatProxmoxWould(String inputs, String problem) {
        assertThat(start().resource(TOKEN).problems("{rule: 'web', " + inputs + "}"))
                .singleElement(STRING)
                .contains(problem);
    }

    @Test
    void reportsAConflictWithAnotherRule() {
        String rule = "{rule: 'first', type: 'node-affinity', resources: ['%s'], nodes: {'%s': 1}}"
                .formatted(managedGuest(), node);
        start().create(TOKEN, rule);

        assertThatThrownBy(() -> start().create(TOKEN, rule.replace("first", "second")))
                .hasMessageContaining("already used in another node affinity rule");
    }

    /** The parameters, with the nodes in the form that a program gives them. */
    static JsonNode withNodesAsObject(Exchange sent) {
        ObjectNode parameters = sent.parameters().deepCopy();
        return parameters.set(
                "nodes", Props.json("{" + sent.parameter("nodes").replaceAll("([^,:]+):", "'$1':") + "}"));
    }

    private String managedGuest() {
        String sid = "vm:" + SeededGuests.add(cluster, "qemu");
        api.post("/cluster/ha/resources", "{sid: '%s', state: 'ignored'}".formatted(sid));
        return sid;
    }
}
