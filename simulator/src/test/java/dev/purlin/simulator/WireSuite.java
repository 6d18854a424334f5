package dev.purlin.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.testkit.ProxmoxContract;
import java.net.URLEncoder;
import org.junit.jupiter.api.AfterEach;

/** Gives each test a simulator, and holds every exchange that it accepted against Proxmox's API description. */
abstract class WireSuite {
    static final String HOSTS = "/nodes/pve1/hosts";

    final Simulator simulator = Simulator.start();
    final Wire anonymous = new Wire(simulator, "");
    final Wire root = Wire.withToken(simulator, Simulator.API_TOKEN);

    @AfterEach
    void keptToTheContract() {
        simulator.close();
        ProxmoxContract.find()
                .ifPresent(contract -> assertThat(simulator.exchanges())
                        .filteredOn(exchange -> exchange.status() == 200)
                        .flatMap(exchange -> contract.exchange(
                                exchange.method(), exchange.path(), exchange.parameters(), 200, exchange.reply()))
                        .isEmpty());
    }

    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    String hosts() {
        return simulator.get(HOSTS).get("data").asText();
    }
}
