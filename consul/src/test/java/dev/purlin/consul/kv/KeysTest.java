package dev.purlin.consul.kv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.consul.ConsulSuite;
import dev.purlin.kit.value.Value;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import dev.purlin.testkit.Step;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KeysTest extends ConsulSuite {
    private final Kv kv = new Kv(api);
    private final String dir = unique() + "/";

    @Override
    protected Scenario scenario(String name) {
        return new Scenario(
                        Kv.KEYS,
                        "{keys: [{path: '@/a', value: '1', flags: 4, delete: true}, {path: '@/empty', delete: true}]}"
                                .replace("@", name))
                .storedAs(resource -> {
                    assertThat(kv.under(name + "/")).isEqualTo(Map.of("a", "1", "empty", ""));
                    assertThat(kv.flags(name + "/a")).isEqualTo("4");
                    assertThat(resource.id()).isEqualTo("consul");
                })
                .updating("{keys: [{path: '@/b', value: '2', delete: true}, {path: '@/a', value: '2', delete: true}]}"
                        .replace("@", name))
                .removing("keys")
                .replacing("{namespace: 'default'}")
                .drifting(resource -> api.delete("kv/" + name + "/empty"))
                .deletedBy(resource -> api.delete("kv/" + name + "/?recurse"))
                .importedBy(resource -> "@/a,@/empty".replace("@", name))
                .unreadable("keys")
                .apart(two(name, "1", "theirs"), two(name, "2", ""))
                .clashing(two(name, "theirs", ""), two(name, "2", ""))
                .without(Scenario.Part.UNKNOWN_FIELD, "a key has a value and flags, and no fields");
    }

    private String keys(String entries) {
        return "{keys: [" + entries.replace("@", dir) + "]}";
    }

    @Test
    void onlyEntriesMarkedForDeletionAreRemoved() {
        Managed resource = cluster.plugin()
                .create(
                        Kv.KEYS,
                        keys(
                                "{path: '@a', value: '1'}, {path: '@b', value: '1', delete: true}, {path: '@c', value: '1'}"))
                .in(cluster.plugin());

        resource.up(keys("{path: '@c', value: '1'}"));
        resource.in(cluster.plugin()).destroy();

        assertThat(kv.under(dir)).containsOnlyKeys("a", "c");
    }

    @Test
    void theOldSelfOfARenamedResourceSparesTheNewOnesKey() {
        String inputs = keys("{path: '@a', value: '1', delete: true}");
        Managed old = cluster.plugin().create(Kv.KEYS, inputs);
        Plugin run = cluster.plugin();

        run.resource(Kv.KEYS, "renamed").up(inputs);
        old.in(run).destroy();

        assertThat(kv.under(dir)).isEqualTo(Map.of("a", "1"));
    }

    @Test
    void namedEntriesReadAndTheirValuesKeepTheirSecrecy() {
        kv.put(dir + "theirs", "read");
        Plugin plugin = cluster.plugin();

        Managed open = plugin.create(
                Kv.KEYS, keys("{name: 'a', path: '/@theirs'}, {name: 'b', path: '@missing', default: 'd'}"));
        Managed secret = plugin.create(Kv.KEYS, keys("{name: 'c', path: '@ours', value: {$secret: 'hush'}}"));
        secret.refresh();

        assertThat(open.output("var")).isEqualTo(Props.of("{a: 'read', b: 'd'}"));
        assertThat(secret.output("var")).isEqualTo(Props.of("{$secret: {c: 'hush'}}"));
        assertThat(kv.under(dir)).isEqualTo(Map.of("theirs", "read", "ours", "hush"));
    }

    @Test
    void aCreateOverwritesWithAWarningAndAnUpdateStops() {
        kv.put(dir + "a", "theirs");
        Plugin plugin = cluster.plugin();
        Managed resource = plugin.create(Kv.KEYS, keys("{path: '@a', value: '1'}"));
        assertThat(plugin.warnings()).singleElement().asString().contains("overwriting " + dir + "a");

        kv.put(dir + "a", "theirs");
        assertThatThrownBy(() -> resource.in(cluster.plugin()).up(keys("{path: '@a', value: '2'}")))
                .hasMessageContaining(dir + "a changed outside");
    }

    @Test
    void aRefreshOfAThousandScatteredKeysTakesFewRequests() {
        String entries = IntStream.range(0, 1000)
                .mapToObj(i -> "{path: '" + i + "@k', value: 'v', delete: true}")
                .collect(Collectors.joining(","));
        Managed resource = cluster.plugin().create(Kv.KEYS, keys(entries)).in(cluster.plugin());
        IntStream.range(0, 20).forEach(i -> api.delete("kv/" + 50 * i + dir + "k"));
        cluster.relay.forget();

        resource.refresh();

        assertThat(cluster.relay.requests()).hasSizeLessThanOrEqualTo(40);
        assertThat(resource.output("keys").items()).hasSize(980);
        resource.destroy();
    }

    @Test
    void anImportReadsValuesAndFlags() {
        kv.put(dir + "a,b?flags=3", "1");
        Plugin plugin = cluster.plugin();

        Managed resource = plugin.importing(Kv.KEYS, "[\"" + dir + "a,b\"]");

        assertThat(resource.preview(keys("{path: '@a,b', value: '1', flags: 3}"))
                        .op())
                .isEqualTo(Step.Op.SAME);
        assertThatThrownBy(() -> plugin.importing(Kv.KEYS, dir + "none")).hasMessage("there is no key " + dir + "none");
        assertThatThrownBy(() -> plugin.importing(Kv.KEYS, "[oops")).hasMessageContaining("JSON array");
    }

    @Test
    void badEntriesAreRefusedTogether() {
        assertThat(
                        cluster.plugin()
                                .resource(Kv.KEYS)
                                .problems(
                                        "{keys: [{path: '/a', value: '1'}, {path: 'b', flags: -1}, {path: 'c', value: '1'}, {path: 'c', value: '2'}]}"))
                .extracting(problem -> problem.split(" ", 2)[0])
                .containsExactly("keys[0].path", "keys[1].flags", "keys[3]");
    }

    @Test
    void getKeysTellsMissingFromEmptyAndFromHidden() {
        kv.put(dir + "empty", "");
        kv.put(dir + "full", "1");
        Plugin plugin = cluster.plugin();
        String lookup = "consul:index/getKeys:getKeys";
        String strict = "{errorOnMissingKeys: true, keys: [{name: 'a', path: '" + dir + "%s'}]}";

        Value found = plugin.invoke(
                lookup,
                keys(
                        "{name: 'a', path: '@full', default: 'd'}, {name: 'b', path: '@empty', default: 'd'}, {name: 'c', path: '@none'}"));

        assertThat(found.get("var")).isEqualTo(Props.of("{a: '1', b: 'd', c: ''}"));
        assertThat(found.get("datacenter").text()).isEqualTo("dc1");
        assertThat(plugin.invoke(lookup, strict.formatted("empty")).get("var")).isEqualTo(Props.of("{a: ''}"));
        assertThatThrownBy(() -> plugin.invoke(lookup, strict.formatted("none")))
                .hasMessageContaining("there is no key");
        assertThatThrownBy(() -> cluster.pluginAllowed("").invoke(lookup, keys("{name: 'a', path: '@full'}")))
                .hasMessageContaining("key:read");
    }

    private static String two(String name, String a, String empty) {
        return "{keys: [{path: '%1$s/a', value: '%2$s', flags: 4, delete: true}, {path: '%1$s/empty', value: '%3$s', delete: true}]}"
                .formatted(name, a, empty);
    }
}
