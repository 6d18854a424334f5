package dev.purlin.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NetworkTest extends WireSuite {
    private static final String LIST = "/nodes/pve1/network";

    @Test
    void stagesUntilAReload() {
        simulator.call("POST", LIST, Map.of("iface", "vmbr1", "type", "bridge", "autostart", "1"));
        assertThat(simulator.get(LIST + "/vmbr1").has("active")).isFalse();
        simulator.call("PUT", LIST, Map.of());
        simulator.call("DELETE", LIST + "/vmbr1", Map.of());
        simulator.call("DELETE", LIST, Map.of());
        assertThat(simulator.get(LIST + "/vmbr1").path("active").asInt()).isOne();
    }

    @Test
    void anUpdateWithoutTheAddressTurnsManual() {
        simulator.call("PUT", LIST + "/vmbr0", Map.of("type", "bridge", "bridge_vlan_aware", "0"));
        JsonNode bridge = simulator.get(LIST + "/vmbr0");
        assertThat(bridge.path("method").asText()).isEqualTo("manual");
        assertThat(bridge.path("bridge_vids").asText()).isEqualTo("2-4094");
    }

    @Test
    void refusesWhatDoesNotFitTogether() {
        Map.of(
                        Map.of("iface", "vmbr1", "type", "bridge", "bridge_ports", "eno1"), "already used",
                        Map.of("iface", "vmbr1", "type", "bridge", "gateway", "10.0.0.1"), "gateway already exists",
                        Map.of("iface", "eno2.5", "type", "vlan", "mtu", "9000"), "mtu 1500 is lower",
                        Map.of("iface", "eno99.5", "type", "vlan"), "unable to find parent",
                        Map.of("iface", "bond0", "type", "bond", "slaves", "vmbr0"), "wrong interface type")
                .forEach((parameters, text) -> assertThatThrownBy(() -> simulator.call("POST", LIST, parameters))
                        .hasMessageContaining(text));
        assertThat(simulator.get(LIST)).hasSize(9);
    }
}
