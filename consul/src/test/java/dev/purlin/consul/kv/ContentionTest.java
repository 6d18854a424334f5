package dev.purlin.consul.kv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.consul.Cluster;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.LifecycleSuite;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Writes while the cluster changes its leader, and while others write too. */
class ContentionTest {
    @RegisterExtension
    final Cluster cluster = Cluster.real();

    @Test
    void tenThousandKeysSurviveTheLossOfTheLeader() {
        String member = "{bootstrap_expect: 3, retry_interval: '100ms', retry_join: [%s]}";
        try (var first = new ConsulServer(member.formatted(""), true);
                var second = new ConsulServer(member.formatted("'127.0.0.1:" + first.lanPort() + "'"), true);
                var third = new ConsulServer(member.formatted("'127.0.0.1:" + first.lanPort() + "'"), true)) {
            List<ConsulServer> servers =
                    Stream.of(first, second, third).map(ConsulServer::ready).toList();
            Map<Boolean, List<ConsulServer>> leading = servers.stream()
                    .collect(Collectors.partitioningBy(server -> server.api()
                            .get("agent/self")
                            .at("/Stats/consul/leader")
                            .asBoolean()));
            try (var follower = new Cluster(leading.get(false).get(0).address())) {
                follower.relay.intercept(1, request -> request.body().contains("k03000"), (request, consul) -> {
                    leading.get(true).get(0).close();
                    return consul.apply(request);
                });
                String before = follower.api.get("status/leader").asText();
                Managed resource = follower.plugin("{}", Map.of("PURLIN_RETRY_TIMEOUT", "1m"))
                        .resource(Kv.PREFIX);

                resource.up(Kv.prefix("big/", Kv.numbered(10_000)));

                assertThat(follower.api.get("status/leader").asText()).isNotEqualTo(before);
                assertThat(new Kv(follower.api).under("big/")).isEqualTo(Kv.numbered(10_000));
                assertThat(resource.output("subkeys").fields()).hasSize(10_000);
            }
        }
    }

    /** A write goes through only if its stack had seen what it replaces, also when an outsider gets in between. */
    @Test
    void twoStacksAndAnOutsiderLoseNoUpdate() {
        String key = LifecycleSuite.unique();
        String inputs = "{keys: [{path: '" + key + "', value: '%d'}, {path: '" + key + "-%s', value: '%<s'}]}";
        Managed first = cluster.plugin().create(Kv.KEYS, inputs.formatted(0, "a"));
        Managed second = cluster.plugin().create(Kv.KEYS, inputs.formatted(0, "b"));
        var stopped = new AtomicInteger();
        var turns = new Random(1);

        for (int round = 1; round <= 20; round++) {
            Managed writer = round % 2 == 0 ? first : second;
            String own = round % 2 == 0 ? "a" : "b";
            if (turns.nextBoolean()) {
                writer.refresh();
            }
            int seen = Integer.parseInt(writer.output("keys[0].value").text());
            int before = cluster.api.get("kv/" + key + "?raw").asInt();
            boolean races = turns.nextInt(3) == 0;
            int theirs = 1000 * round;
            cluster.relay.intercept(races ? 1 : 0, Kv::writes, (request, consul) -> {
                new Kv(cluster.api).put(key, String.valueOf(theirs));
                return consul.apply(request);
            });
            try {
                writer.up(inputs.formatted(round, own));
                assertThat(seen == before && !races)
                        .as("the writer knew what it overwrote")
                        .isTrue();
                assertThat(cluster.api.get("kv/" + key + "?raw").asInt()).isEqualTo(round);
            } catch (Plugin.Failure e) {
                stopped.incrementAndGet();
                assertThat(e).hasMessageContaining(key + " changed outside");
                assertThat(cluster.api.get("kv/" + key + "?raw").asInt()).isEqualTo(seen == before ? theirs : before);
            }
        }
        assertThat(stopped).hasValueBetween(1, 19);
    }
}
