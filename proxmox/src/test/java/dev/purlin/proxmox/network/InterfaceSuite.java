package dev.purlin.proxmox.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.proxmox.ProxmoxProvider;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.simulator.Exchange;
import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Scenario;
import java.util.List;

/** The lifecycle suite for one kind of interface. */
abstract class InterfaceSuite extends ProxmoxSuite {
    static final String LIST = "/nodes/pve1/network";
    static final String BRIDGE = "proxmoxve:network/linux/bridge:Bridge";
    static final String VLAN = "proxmoxve:network/linux/vlan:Vlan";
    static final String BOND = "proxmoxve:network/linux/bond:Bond";

    /** A scenario whose interface has these further properties, and on the server these values. */
    Scenario scenario(String token, String name, String properties, String stored) {
        String path = LIST + "/" + name;
        return new Scenario(
                        token,
                        "{nodeName: 'pve1', name: '%s', address: '10.1.0.2/24', comment: 'lab', %s}"
                                .formatted(name, properties))
                .storedAs(resource -> {
                    assertThat(resource.id()).isEqualTo("pve1:" + name);
                    api.assertHolds(path, "{cidr: '10.1.0.2/24', method: 'static', active: 1, %s}".formatted(stored));
                })
                .replacing("{nodeName: 'pve2'}")
                .drifting(resource -> {
                    api.put(
                            path,
                            "{type: '%s', cidr: '10.9.0.2/24'}"
                                    .formatted(api.get(path).path("type").asText()));
                    api.put(LIST, "{}");
                })
                .deletedBy(resource -> {
                    api.delete(path);
                    api.put(LIST, "{}");
                });
    }

    /** The installed bridge gives up its gateway, since a node has only one. */
    Fill fill(String token) {
        api.put(LIST + "/vmbr0", "{type: 'bridge', cidr: '192.0.2.11/24', delete: 'gateway'}");
        return new Fill(new ProxmoxProvider(), token, cluster::plugin, name -> name)
                .onWire(resource -> {
                    List<Exchange> posts = cluster.requests("POST", LIST);
                    return posts.get(posts.size() - 1).parameters();
                })
                .with(
                        "{nodeName: 'pve1', address: '10.1.0.2/24', gateway: '10.1.0.1', address6: '2001:db8::2/64', gateway6: '2001:db8::1', mtu: 1400, timeoutReload: 30}")
                .named("{name: 'iface', address: 'cidr', address6: 'cidr6', comment: 'comments'}")
                .unsent("it is in the path", "nodeName")
                .unsent("it bounds the wait", "timeoutReload");
    }

    List<String> problems(String token, String properties) {
        return cluster.plugin().resource(token).problems("{nodeName: 'pve1', " + properties + "}");
    }
}
