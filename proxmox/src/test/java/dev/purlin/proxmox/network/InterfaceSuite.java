package dev.purlin.proxmox.network;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.proxmox.ProxmoxProvider;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.simulator.Exchange;
import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Scenario;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The lifecycle suite for one kind of interface. */
abstract class InterfaceSuite extends ProxmoxSuite {

    static final String BRIDGE = "proxmoxve:network/linux/bridge:Bridge";
    static final String VLAN = "proxmoxve:network/linux/vlan:Vlan";
    static final String BOND = "proxmoxve:network/linux/bond:Bond";

    final String node = cluster.node();
    final String list = "/nodes/" + node + "/network";

    private final List<String> spare = spareCards();

    /** Network cards of the node that have no address, and that no bridge, bond or VLAN uses. */
    private List<String> spareCards() {
        List<JsonNode> all = api.get(list).valueStream().toList();
        List<String> used = all.stream()
                .flatMap(row -> Stream.of("bridge_ports", "slaves", "vlan-raw-device", "ovs_ports", "ovs_bonds")
                        .map(row::path))
                .flatMap(names -> Stream.of(names.asText().split("[ .]", -1)))
                .toList();
        return all.stream()
                .filter(row -> row.path("type").asText().equals("eth"))
                .filter(row -> Stream.of("method", "method6")
                        .allMatch(key -> row.path(key).asText("manual").equals("manual")))
                .map(row -> row.path("iface").asText())
                .filter(name -> !used.contains(name))
                .sorted()
                .toList();
    }

    /** Puts the node's name for {@code $node}, and spare cards for {@code $1} and {@code $2}. */
    String here(String text) {
        return Pattern.compile("\\$(\\d)").matcher(text.replace("$node", node)).replaceAll(card -> {
            int number = Integer.parseInt(card.group(1));
            cluster.needs(number + " spare network cards", () -> spare.size() >= number);
            return spare.get(number - 1);
        });
    }

    /** A scenario whose interface has these further properties, and on the server these values. */
    Scenario scenario(String token, String name, String properties, String stored) {
        String path = list + "/" + name;
        String held = here(stored);
        return new Scenario(
                        token,
                        here("{nodeName: '$node', name: '%s', address: '10.1.0.2/24', comment: 'lab', %s}"
                                .formatted(name, properties)))
                .storedAs(resource -> {
                    assertThat(resource.id()).isEqualTo(node + ":" + name);
                    api.assertHolds(path, "{cidr: '10.1.0.2/24', method: 'static', %s}".formatted(held));
                    // On a host the link's state depends on its cards.
                    if (!cluster.isHost()) {
                        api.assertHolds(path, "{active: 1}");
                    }
                })
                .replacing(cluster.isHost() ? "{name: '" + name + "0'}" : "{nodeName: 'pve2'}")
                .drifting(resource -> {
                    api.put(
                            path,
                            "{type: '%s', cidr: '10.9.0.2/24'}"
                                    .formatted(api.get(path).path("type").asText()));
                    api.put(list, "{}");
                })
                .deletedBy(resource -> {
                    api.delete(path);
                    api.put(list, "{}");
                });
    }

    Fill fill(String token) {
        Fill fill = new Fill(new ProxmoxProvider(), token, cluster::plugin, name -> name)
                .onWire(resource -> {
                    List<Exchange> posts = cluster.requests("POST", list);
                    return posts.get(posts.size() - 1).parameters();
                })
                .with(
                        here(
                                "{nodeName: '$node', address: '10.1.0.2/24', address6: 'fd00:77::2/64', mtu: 1400, timeoutReload: 30}"))
                .named("{name: 'iface', address: 'cidr', address6: 'cidr6', comment: 'comments'}")
                .unsent("it is in the path", "nodeName")
                .unsent("it bounds the wait", "timeoutReload");
        if (cluster.isHost()) {
            return fill.except("a node has only one", "gateway", "gateway6");
        }
        api.put(list + "/vmbr0", "{type: 'bridge', cidr: '192.0.2.11/24', delete: 'gateway'}");
        return fill.with("{gateway: '10.1.0.1', gateway6: 'fd00:77::1'}");
    }

    List<String> problems(String token, String properties) {
        return cluster.plugin().resource(token).problems("{nodeName: 'pve1', " + properties + "}");
    }
}
