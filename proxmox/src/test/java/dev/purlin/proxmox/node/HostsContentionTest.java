package dev.purlin.proxmox.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.proxmox.Cluster;
import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.Managed;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Two stacks and an outsider on one node's hosts file. */
class HostsContentionTest {
    private static final String TOKEN = "proxmoxve:index/hosts:Hosts";
    private static final String PATH = "/nodes/pve1/hosts";
    private static final int ROUNDS = 8;

    @RegisterExtension
    final Cluster cluster = new Cluster(Simulator.start()).with("PURLIN_RETRY_TIMEOUT", "30s");

    private final Managed first = cluster.plugin().create(TOKEN, hosts("own", List.of()));
    private final Managed second = cluster.plugin().create(TOKEN, hosts("own", List.of()));

    @Test
    void writesThatCrossLoseNoEntry() {
        for (int round = 1; round <= ROUNDS; round++) {
            int count = round;
            // The second stack and the outsider both write between the first stack's read and its write.
            cluster.faults().on("POST", PATH).run(() -> {
                second.up(hosts("own", addresses(2, count)));
                append("198.51.3." + count + " outsider");
            });
            first.up(hosts("own", addresses(1, count)));
        }

        assertThat(file().path("data")
                        .asText()
                        .lines()
                        .filter(line -> !line.isEmpty())
                        .map(line -> line.split("\\s", 2)[0]))
                .containsAll(addresses(1, ROUNDS))
                .containsAll(addresses(2, ROUNDS))
                .containsAll(addresses(3, ROUNDS))
                .doesNotHaveDuplicates();
    }

    @Test
    void theSecondToChangeAnEntryIsStopped() {
        cluster.faults().on("POST", PATH).run(() -> second.up(hosts("theirs", List.of())));

        assertThatThrownBy(() -> first.up(hosts("ours", List.of())))
                .hasMessageContaining("the entry for 192.0.2.1 changed outside Pulumi");
        assertThat(file().path("data").asText()).contains("theirs").doesNotContain("ours");
    }

    private JsonNode file() {
        return cluster.api.get(PATH);
    }

    private void append(String line) {
        cluster.api.call("POST", PATH, Map.of("data", file().path("data").asText() + line + "\n"));
    }

    private static List<String> addresses(int writer, int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(n -> "198.51." + writer + "." + n)
                .toList();
    }

    private static String hosts(String name, List<String> more) {
        return more.stream()
                .map(", {address: '%s', hostnames: ['more']}"::formatted)
                .collect(Collectors.joining(
                        "",
                        "{nodeName: 'pve1', entry: [{address: '192.0.2.1', hostnames: ['pve1', '" + name + "']}",
                        "]}"));
    }
}
