package dev.purlin.consul.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.consul.Cluster;
import dev.purlin.testkit.LifecycleSuite;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Tools;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class EntryOrderTest {
    private static final String SPLITTER = MeshSuite.token("ConfigEntryServiceSplitter");

    @RegisterExtension
    final Cluster cluster = Cluster.real();

    private final String name = LifecycleSuite.unique();
    private final String splits =
            "{name: '%1$s', splits: [{weight: 100, service: '%1$s', serviceSubset: 'v1'}]}".formatted(name);

    private void awaitRefusals(String method, int count) {
        Tools.await(
                "a refusal",
                () -> cluster.relay.writes().stream()
                                .filter(write -> write.method().equals(method))
                                .count()
                        >= count);
    }

    @Test
    void entriesComeAndGoInAnyOrder() {
        Plugin plugin = cluster.plugin();
        CompletableFuture<Managed> splitter = CompletableFuture.supplyAsync(() -> plugin.create(SPLITTER, splits));
        awaitRefusals("PUT", 2);
        Managed resolver = plugin.create(
                MeshSuite.token("ConfigEntry"),
                "{kind: 'service-resolver', name: '%s', configJson: %s}"
                        .formatted(name, Props.quote("{\"Subsets\": {\"v1\": {}}}")));
        Managed defaults = plugin.create(
                MeshSuite.token("ConfigEntryServiceDefaults"),
                "{name: '%s', protocol: 'http', exposes: []}".formatted(name));
        assertThat(splitter.join().refresh()).isTrue();

        Plugin destroying = cluster.plugin();
        CompletableFuture<Void> others = CompletableFuture.runAsync(() -> Stream.of(defaults, resolver)
                .forEach(entry -> entry.in(destroying).destroy()));
        awaitRefusals("DELETE", 2);
        splitter.join().in(destroying).destroy();
        others.join();

        assertThat(defaults.refresh() || resolver.refresh()).isFalse();
    }

    @Test
    void theWaitIsLongOnlyWhileTheRunHasTheMissingEntryToWrite() {
        Plugin plugin = cluster.hurriedPlugin();
        assertThatThrownBy(() -> plugin.create(SPLITTER, splits))
                .hasMessageContaining("lacks the subset v1 in the service-resolver entry " + name);
        String plain = splits.replace(", serviceSubset: 'v1'", "");
        cluster.relay.forget();
        assertThatThrownBy(() -> plugin.create(SPLITTER, plain))
                .hasMessageContaining("declare a service-defaults entry with the protocol http for " + name);
        int soon = cluster.relay.writes().size();

        plugin.resource(MeshSuite.token("ConfigEntryProxyDefaults")).preview("{config: {protocol: 'http'}}");
        assertThatThrownBy(() -> plugin.create(SPLITTER, plain)).hasMessageContaining("needs HTTP");

        assertThat(cluster.relay.writes().size()).isGreaterThan(4 * soon);
    }
}
