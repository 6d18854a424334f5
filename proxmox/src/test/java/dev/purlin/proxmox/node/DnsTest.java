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
    private static final String PATH = "/nodes/pve1/dns";

    @Override
    protected Scenario scenario(String name) {
        return new Scenario(
                        TOKEN,
                        "{nodeName: 'pve1', domain: '%s.example', servers: ['192.0.2.53', '2001:db8::53']}"
                                .formatted(name))
                .storedAs(dns -> api.assertHolds(
                        PATH,
                        "{search: '%s.example', dns1: '192.0.2.53', dns2: '2001:db8::53', dns3: ''}".formatted(name)))
                .updating("{domain: 'other.example', servers: ['192.0.2.1', '192.0.2.2', '192.0.2.53']}")
                .removing("servers")
                .replacing("{nodeName: 'pve2'}")
                .drifting(dns -> api.put(PATH, "{search: 'theirs.example'}"))
                .importedBy(dns -> "pve1")
                .outlivesDelete()
                .without(Scenario.Part.OUTSIDE_DELETION, "a node always has a resolver");
    }

    @Test
    void aCreateWarnsOfWhatItReplacesAndAnUpdateKeepsOutsideEdits() {
        api.put(PATH, "{search: 'old.example'}");
        Plugin plugin = cluster.plugin();
        Managed dns = plugin.create(TOKEN, "{nodeName: 'pve1', domain: 'a.example'}");
        assertThat(plugin.warnings()).containsExactly("replacing the domain that pve1 had");

        api.put(PATH, "{search: 'a.example', dns1: '192.0.2.9'}");
        dns.up("{nodeName: 'pve1', domain: 'b.example'}");

        assertThat(plugin.invoke("proxmoxve:index/getDNS:getDNS", "{nodeName: 'pve1'}"))
                .isEqualTo(Props.of("{id: 'pve1_dns', nodeName: 'pve1', domain: 'b.example', servers: ['192.0.2.9']}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            domain: 'a\\nnameserver 192.0.2.66'              | domain must be on one line
            domain: 'a', servers: ['::1', '::2', '::3', '::4'] | three addresses at most
            domain: 'a', servers: ['::1', '::1']               | an address twice
            domain: 'a', servers: ['ns.example']               | servers[0] must be an IPv4
            """)
    void refusesWhatProxmoxWouldMisread(String inputs, String problem) {
        assertThat(cluster.plugin().resource(TOKEN).problems("{nodeName: 'pve1', " + inputs + "}"))
                .singleElement()
                .asString()
                .contains(problem);
    }
}
