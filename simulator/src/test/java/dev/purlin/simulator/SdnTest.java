package dev.purlin.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.network.Interfaces;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SdnTest extends WireSuite {
    private static final String ZONES = "/cluster/sdn/zones";
    private static final String LAB = ZONES + "/lab";

    @BeforeEach
    void createZone() {
        simulator.call("POST", ZONES, Map.of("zone", "lab", "type", "simple", "mtu", "1400"));
    }

    @Test
    void keepsEditsPendingUntilTheyAreApplied() {
        assertThat(view("pending").path("state").asText()).isEqualTo("new");
        assertThat(view("pending").has("mtu")).isFalse();
        assertThatThrownBy(() -> view("running")).hasMessageContaining("sdn 'lab' does not exist");

        apply(Map.of());
        assertThat(view("pending").has("state")).isFalse();

        simulator.call("PUT", LAB, Map.of("delete", "mtu", "nodes", "pve2,pve1"));
        assertThat(view("pending").get("pending")).isEqualTo(Json.object("mtu", "deleted", "nodes", "pve1,pve2"));
        assertThat(view("running").path("mtu").asInt()).isEqualTo(1400);

        simulator.call("DELETE", LAB, Map.of());
        assertThat(view("pending").path("state").asText()).isEqualTo("deleted");

        simulator.call("POST", "/cluster/sdn/rollback", Map.of());
        assertThat(simulator.get(LAB).path("mtu").asInt()).isEqualTo(1400);
    }

    @Test
    void refusesWritesWithoutTheTokenOfTheLock() {
        assertThatThrownBy(() -> simulator.call("POST", "/cluster/sdn/lock", Map.of()))
                .hasMessageContaining("configuration has pending changes");
        String token = simulator
                .call("POST", "/cluster/sdn/lock", Map.of("allow-pending", "1"))
                .asText();

        apply(Map.of("lock-token", token));
        assertThatThrownBy(() -> simulator.call("DELETE", LAB, Map.of()))
                .hasMessageContaining("delete sdn zone object failed: invalid lock token provided!");

        apply(Map.of("lock-token", token, "release-lock", "1"));
        simulator.call("DELETE", LAB, Map.of());
        assertThat(simulator.get(ZONES)).isEmpty();
    }

    @Test
    void endsAnApplyWellAlthoughANodeFailed() {
        simulator.faults().failTask("srvreload", "command 'ifreload -a' failed: exit code 1");

        String task = "/nodes/pve1/tasks/" + apply(Map.of());

        assertThat(simulator.get(task + "/status").path("exitstatus").asText()).isEqualTo("OK");
        assertThat(simulator.get(task + "/log").findValuesAsText("t"))
                .startsWith("pve1: reloading network config", "command 'ifreload -a' failed: exit code 1");
    }

    @Test
    void appliesStagedNetworkEditsToo() {
        simulator.call("POST", "/nodes/pve2/network", Map.of("iface", "vmbr7", "type", "bridge"));

        apply(Map.of());

        assertThat(simulator.<Interfaces, Boolean>inspect(
                        Interfaces.class, all -> all.running("pve2", "vmbr7").isPresent()))
                .isTrue();
    }

    @Test
    void keepsWhatOthersDependOn() {
        simulator.call("POST", "/cluster/sdn/vnets", Map.of("vnet", "net", "zone", "lab"));
        simulator.call("POST", "/cluster/sdn/vnets/net/subnets", Map.of("type", "subnet", "subnet", "10.0.0.0/24"));

        assertThat(simulator
                        .get("/cluster/sdn/vnets/net/subnets/lab-10.0.0.0-24")
                        .path("cidr")
                        .asText())
                .isEqualTo("10.0.0.0/24");
        assertThatThrownBy(() -> simulator.call("DELETE", LAB, Map.of())).hasMessageContaining("is used by vnet net");
        assertThatThrownBy(() -> simulator.call("DELETE", "/cluster/sdn/vnets/net", Map.of()))
                .hasMessageContaining("if subnets exists");
    }

    private String apply(Map<String, String> parameters) {
        return simulator.call("PUT", "/cluster/sdn", parameters).asText();
    }

    private JsonNode view(String which) {
        return simulator.call("GET", LAB, Map.of(which, "1"));
    }
}
