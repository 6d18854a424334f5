package dev.purlin.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FirewallTest extends WireSuite {
    private static final String FIREWALL = "/cluster/firewall";
    private static final String RULES = FIREWALL + "/rules";

    @BeforeEach
    void nameTheOffice() {
        simulator.call("POST", FIREWALL + "/aliases", Map.of("name", "office", "cidr", "10.0.0.5/24"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            source=10.0.0.5/24 | 400 | invalid IP address: Invalid prefix 00001010000000000000000000000101/24
            source=10.0.0.1-10.0.0.3,10.0.0.9 | 400 | you can't use a range in a list
            source=::1&dest=office | 500 | detected mixed ipv4/ipv6 addresses in rule
            macro=ssh&proto=tcp&dport=2222 | 400 | parameter 'dport' already define in macro (value = '22')
            proto=TCP | 400 | unknown protocol 'TCP'
            proto=tcp&dport=echo-request | 400 | invalid port 'echo-request'
            proto=icmp&icmp-type=no-route | 400 | invalid icmp-type 'no-route' for proto 'icmp'
            """)
    void refuses(String form, String status, String text) {
        Wire.Reply reply = root.send("POST", RULES, "type=in&action=ACCEPT&" + form);

        assertThat(reply.status()).startsWith(status);
        assertThat(reply.body()).contains(text);
        assertThat(simulator.get(RULES)).isEmpty();
    }

    @Test
    void whatNamesADeletedAliasStaysAndShowsItsError() {
        simulator.call("POST", RULES, Map.of("type", "in", "action", "DROP", "source", "dc/office"));
        simulator.call("POST", FIREWALL + "/ipset", Map.of("name", "set"));
        simulator.call("POST", FIREWALL + "/ipset/set", Map.of("cidr", "office"));
        assertThat(root.get(RULES).data().at("/0/ipversion").asInt()).isEqualTo(4);

        simulator.call("DELETE", FIREWALL + "/aliases/office", Map.of());

        assertThat(root.get(RULES).data().at("/0/errors/source").asText()).isEqualTo("no such alias 'dc/office'");
        assertThat(root.get(FIREWALL + "/ipset/set").data().at("/0/errors/cidr").asText())
                .isEqualTo("no such alias 'office'");
    }
}
