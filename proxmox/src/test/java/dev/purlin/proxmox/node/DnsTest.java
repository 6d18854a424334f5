package dev.purlin.proxmox.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DnsTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:index/dnsLegacy:DnsLegacy";

    private final String node = cluster.node();
    private final String path = "/nodes/" + node + "/dns";

    /** The servers are on loopback, so that the node's own lookups fail at once and go nowhere. */
    @Override
    protected Scenario scenario(String name) {
        return new Scenario(
                        TOKEN,
                        ("{nodeName: '" + node + "', domain: '%s.example', servers: ['127.0.0.53', '::1']}")
                                .formatted(name))
                .storedAs(dns -> api.assertHolds(
                        path, "{search: '%s.example', dns1: '127.0.0.53', dns2: '::1', dns3: ''}".formatted(name)))
                .updating("{domain: 'other.example', servers: ['127.0.0.1', '127.0.0.2', '127.0.0.53']}")
                .removing("servers")
                .replacing("{nodeName: '" + cluster.node(2) + "'}")
                .drifting(dns -> api.put(path, "{search: 'theirs.example'}"))
                .importedBy(dns -> node)
                .outlivesDelete()
                .without(Scenario.Part.OUTSIDE_DELETION, "a node always has a resolver");
    }

    @Test
    void aCreateWarnsOfWhatItReplacesAndAnUpdateKeepsOutsideEdits() {
        api.put(path, "{search: 'old.example'}");
        Plugin plugin = cluster.plugin();
        Managed dns = plugin.create(TOKEN, "{nodeName: '" + node + "', domain: 'a.example'}");
        assertThat(plugin.warnings()).containsExactly("replacing the domain that " + node + " had");

        api.put(path, "{search: 'a.example', dns1: '127.0.0.9'}");
        dns.up("{nodeName: '" + node + "', domain: 'b.example'}");

        assertThat(plugin.invoke("proxmoxve:index/getDNS:getDNS", "{nodeName: '" + node + "'}"))
                .isEqualTo(Props.of("{id: '" + node + "_dns', nodeName: '" + node
                        + "', domain: 'b.example', servers: ['127.0.0.9']}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            domain: 'a\\nnameserver 192.0.2.66'              | domain must be on one line
            domain: 'a', servers: ['::1', '::2', '::3', '::4'] | three addresses at most
            domain: 'a', servers: ['::1', '::1']               | an address twice
            domain: 'a', servers: ['ns.example']               | servers[0] must be an IPv4
            """)
    void refusesWhatProxmoxWouldMisread(String inputs, String problem) {
        assertThat(cluster.plugin().resource(TOKEN).problems("{nodeName: '" + node + "', " + inputs + "}"))
                .singleElement()
                .asString()
                .contains(problem);
    }
}
