package dev.purlin.consul.kv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulSuite;
import dev.purlin.kit.value.Value;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay;
import dev.purlin.testkit.Scenario;
import dev.purlin.testkit.Step;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeyPrefixTest extends ConsulSuite {
    private final Kv kv = new Kv(api);
    private final String prefix = unique() + "/";

    @Override
    protected Scenario scenario(String name) {
        return new Scenario(
                        Kv.PREFIX,
                        "{pathPrefix: '%s/', subkeys: {a: '1', 'dir/b': ''}, subkeyCollection: [{path: 'c', value: '3', flags: 7}]}"
                                .formatted(name))
                .storedAs(resource -> {
                    assertThat(kv.under(name + "/")).isEqualTo(Map.of("a", "1", "dir/b", "", "c", "3"));
                    assertThat(kv.flags(name + "/c")).isEqualTo("7");
                    assertThat(resource.id()).isEqualTo(name + "/");
                    assertThat(resource.output("datacenter").text()).isEqualTo("dc1");
                })
                .updating("{subkeys: {a: '2', c: '3'}, subkeyCollection: [{path: 'dir/b', value: '', flags: 1}]}")
                .removing("subkeyCollection")
                .replacing("{pathPrefix: '%s-moved/'}".formatted(name))
                .drifting(resource -> {
                    kv.put(name + "/extra", "x");
                    kv.put(name + "/c", "3");
                })
                .deletedBy(resource -> api.delete("kv/" + name + "/?recurse"))
                .apart("{subkeys: {a: '1', 'dir/b': 'theirs'}}", "{subkeys: {a: '2', 'dir/b': ''}}")
                .without(Scenario.Part.UNKNOWN_FIELD, "a key has a value and flags, and no fields");
    }

    @Test
    void aCopyOfASecretIsSecretAndSoIsItsPlaceOnceItIsBack() {
        Managed keys = cluster.plugin()
                .create(
                        Kv.PREFIX,
                        "{pathPrefix: '%s', subkeys: {pw: {$secret: 'hunter22'}, open: '1'}}".formatted(prefix));
        kv.put(prefix + "pw.bak", "hunter22");
        api.delete("kv/" + prefix + "pw");
        keys.refresh();
        keys.refresh();
        kv.put(prefix + "pw", "restored");
        keys.refresh();

        for (Value side : List.of(keys.state().outputs(), keys.state().inputs())) {
            assertThat(side.get("subkeys"))
                    .isEqualTo(Props.of("{open: '1', 'pw.bak': {$secret: 'hunter22'}, pw: {$secret: 'restored'}}"));
        }
    }

    private Managed created(Map<String, String> values) {
        Managed resource = cluster.plugin().resource(Kv.PREFIX);
        resource.up(Kv.prefix(prefix, values));
        cluster.relay.forget();
        return resource;
    }

    @Test
    void oneChangedKeyOfThousandsIsOneWriteAndShowsAlone() {
        Map<String, String> values = Kv.numbered(2000);
        Managed resource = created(values).in(cluster.plugin());
        values.put("k00042", "new");

        Step step = resource.up(Kv.prefix(prefix, values));

        assertThat(step.changes()).isEqualTo(Map.of("subkeys.k00042", "UPDATE"));
        assertThat(cluster.relay.requests()).hasSizeLessThanOrEqualTo(6);
        assertThat(Kv.written(cluster.relay)).containsExactly("cas " + prefix + "k00042");
        assertThat(kv.under(prefix)).isEqualTo(values);
    }

    @Test
    void destroySparesKeysThatTheStateDoesNotShow() {
        String app = unique();
        Plugin first = cluster.plugin();
        Managed resource = first.create(Kv.PREFIX, "{pathPrefix: '%s', subkeys: {'/a': '1'}}".formatted(app));
        kv.put(app + "-billing/db", "theirs");
        Plugin second = cluster.plugin();

        resource.in(second).destroy();

        assertThat(first.warnings()).singleElement().asString().contains("pathPrefix has no final slash");
        assertThat(second.warnings()).singleElement().asString().contains("left 1 key", app + "-billing/db");
        assertThat(kv.under(app)).isEqualTo(Map.of("-billing/db", "theirs"));
    }

    @Test
    void aValueOverTheLimitIsRefusedBeforeAnyWrite() {
        Map<String, String> values = Kv.numbered(20);
        values.put("big", "x".repeat(600_000));
        Managed resource = cluster.plugin().resource(Kv.PREFIX);
        Managed blind =
                cluster.pluginAllowed("key_prefix \"\" { policy = \"write\" }").resource(Kv.PREFIX);

        assertThatThrownBy(() -> resource.preview(Kv.prefix(prefix, values)))
                .hasMessageContainingAll(prefix + "big", "524,288");
        assertThatThrownBy(() -> blind.up(Kv.prefix(prefix, values))).hasMessageContainingAll(prefix + "big", "524288");
        assertThat(kv.under(prefix)).isEmpty();
        assertThat(blind.exists()).isFalse();
    }

    @Test
    void everyNameAndSizeThatConsulTakesWorks() {
        var values = new TreeMap<String, String>();
        Stream.of(
                        "",
                        "a b",
                        "a+b",
                        "100%",
                        "%2F",
                        "q?x=1&y#z",
                        "dir/",
                        "a//b",
                        "../up",
                        "./here",
                        "ünï/日本/🙂",
                        "line\nbreak",
                        "q\"uote\\",
                        "a.b[0]",
                        "__defaults",
                        "*")
                .forEach(name -> values.put(name, name + "\0\r\n\uFFFD"));
        values.put("largest ?#%", "x".repeat(512 * 1024));
        IntStream.range(0, 5).forEach(i -> values.put("large" + i, "é".repeat(100_000)));
        Managed resource = created(values).in(cluster.plugin());
        assertThat(kv.under(prefix)).isEqualTo(values);

        resource.refresh();
        assertThat(resource.preview(Kv.prefix(prefix, values)).op()).isEqualTo(Step.Op.SAME);
        resource.destroy();
        assertThat(kv.under(prefix)).isEmpty();
    }

    @Test
    void aPrefixThatOnlyTransactionsCanReachWorks() {
        Managed resource =
                cluster.plugin().create(Kv.PREFIX, "{pathPrefix: '%s/../', subkeys: {a: '1'}}".formatted(prefix));

        resource.refresh();

        assertThat(resource.output("subkeys")).isEqualTo(Props.of("{a: '1'}"));
        assertThat(kv.under(prefix)).isEqualTo(Map.of("/../a", "1"));
    }

    @Test
    void binaryValuesAndWideFlagsSurviveAnImport() {
        byte[] binary = {(byte) 0xff, 0, (byte) 0xfe};
        kv.put(prefix + "blob?flags=18446744073709551615", binary);
        Plugin plugin = cluster.plugin();
        Managed resource = plugin.importing(Kv.PREFIX, prefix);

        resource.up(resource.state().inputs().with("subkeys", Props.of("{a: '1'}")));

        assertThat(resource.output("subkeyCollection[0].valueBase64").text()).isEqualTo("/wD+");
        assertThat(api.send("GET", "kv/" + prefix + "blob?raw", new byte[0]).body())
                .isEqualTo(binary);
        assertThat(kv.flags(prefix + "blob")).isEqualTo("18446744073709551615");
    }

    @Test
    void anUpdateLeavesOtherOutsideEditsAloneUntilARefreshShowsThem() {
        Plugin plugin = cluster.plugin();
        Managed resource = created(Map.of("a", "1", "b", "1")).in(plugin);
        kv.put(prefix + "b", "edited");
        kv.put(prefix + "c", "added");
        Value next = Kv.prefix(prefix, Map.of("a", "2", "b", "1"));

        resource.up(next);

        assertThat(kv.under(prefix)).isEqualTo(Map.of("a", "2", "b", "edited", "c", "added"));
        assertThat(plugin.warnings()).singleElement().asString().contains(prefix + "b, " + prefix + "c");
        assertThat(resource.preview(next).op()).isEqualTo(Step.Op.SAME);
        resource.refresh();
        assertThat(resource.preview(next).changes()).isEqualTo(Map.of("subkeys.b", "UPDATE", "subkeys.c", "DELETE"));
    }

    @Test
    void anUpdateStopsBeforeOverwritingOrRemovingAnOutsideEdit() {
        Managed resource = created(Map.of("a", "1", "b", "1", "c", "1"));
        Stream.of("a", "b", "d").forEach(name -> kv.put(prefix + name, "edited"));
        Value next = Kv.prefix(prefix, Map.of("a", "2", "c", "2", "d", "2"));

        assertThatThrownBy(() -> resource.in(cluster.plugin()).up(next))
                .hasMessageContainingAll(prefix + "a", prefix + "b", prefix + "d", "pulumi up --refresh");
        assertThat(Kv.written(cluster.relay)).isEmpty();

        resource.in(cluster.plugin("{onConflict: 'overwrite'}")).up(next);
        assertThat(kv.under(prefix)).isEqualTo(Map.of("a", "2", "c", "2", "d", "2"));
    }

    @Test
    void anEditBetweenTheReadAndTheWriteRollsTheWholeChangeBack() {
        Managed resource = created(Map.of("a", "1", "b", "1")).in(cluster.plugin());
        cluster.relay.intercept(1, Kv::writes, (request, consul) -> {
            kv.put(prefix + "b", "raced");
            return consul.apply(request);
        });

        assertThatThrownBy(() -> resource.up(Kv.prefix(prefix, Map.of("a", "2", "b", "2"))))
                .hasMessageContaining(prefix + "b changed outside");
        assertThat(kv.under(prefix)).isEqualTo(Map.of("a", "1", "b", "raced"));
    }

    @Test
    void aLargeWriteThatFailsRecordsWhatItWroteAndTheNextRunFinishes() {
        Value inputs = Kv.prefix(prefix, Kv.numbered(500));
        Managed resource = cluster.plugin().resource(Kv.PREFIX);
        cluster.relay.intercept((request, consul) ->
                request.body().contains("k00300") ? Relay.Answer.text(500, "disk full") : consul.apply(request));

        assertThatThrownBy(() -> resource.up(inputs)).hasMessageContaining("disk full");
        Set<String> written = kv.under(prefix).keySet();
        assertThat(written).isNotEmpty().doesNotContain("k00300");
        assertThat(resource.output("subkeys").fields().keySet()).isEqualTo(written);

        cluster.relay.intercept((request, consul) -> consul.apply(request));
        resource.in(cluster.plugin()).up(inputs);
        assertThat(kv.under(prefix)).isEqualTo(Kv.numbered(500));
    }

    @Test
    void lostRepliesAndABusyServerAreWaitedOut() {
        var count = new AtomicInteger();
        cluster.relay.intercept(4, Kv::writes, (request, consul) -> switch (count.incrementAndGet()) {
            case 1 -> Relay.Answer.text(429, "");
            case 2 -> Relay.Answer.text(500, "No cluster leader");
            case 3 -> Relay.Answer.DROP;
            default -> {
                assertThat(consul.apply(request).status()).isEqualTo(200);
                yield Relay.Answer.DROP;
            }
        });

        cluster.plugin().resource(Kv.PREFIX).up(Kv.prefix(prefix, Map.of("a", "1")));

        assertThat(kv.under(prefix)).isEqualTo(Map.of("a", "1"));
        assertThat(Kv.written(cluster.relay)).hasSize(4);
    }

    @Test
    void aCreateRefusesAPrefixWithOtherKeysButTakesOverItsOwn() {
        kv.put(prefix + "a", "1");
        Plugin plugin = cluster.plugin();

        assertThatThrownBy(() -> plugin.resource(Kv.PREFIX).up(Kv.prefix(prefix, Map.of("b", "1"))))
                .hasMessageContainingAll("already holds 1 other key", "import");
        assertThatThrownBy(() -> plugin.resource(Kv.PREFIX).up(Kv.prefix(prefix, Map.of("a", "2"))))
                .hasMessageContaining(prefix + "a");
        plugin.resource(Kv.PREFIX).up(Kv.prefix(prefix, Map.of("a", "1", "b", "1")));

        assertThat(plugin.warnings()).singleElement().asString().contains("taking over 1 key");
    }

    @Test
    void keysThatTheTokenCannotSeeAreNotGone() {
        Managed resource = created(Map.of("a", "1", "b", "1"));
        Plugin partial = cluster.pluginAllowed("key \"%sa\" { policy = \"read\" }".formatted(prefix));

        assertThatThrownBy(() -> resource.in(partial).refresh())
                .hasMessageContainingAll("may not read " + prefix + "b", "key:read");
        assertThatThrownBy(() -> resource.in(partial).destroy()).hasMessageContaining("key:write");
    }

    @Test
    void theCollectionWinsAClashWithoutALastingChange() {
        String inputs = "{pathPrefix: '%s', subkeys: {a: 'loses'}, subkeyCollection: [{path: 'a', value: 'wins'}]}"
                .formatted(prefix);
        Managed resource = cluster.plugin().create(Kv.PREFIX, inputs);

        resource.refresh();

        assertThat(kv.under(prefix)).isEqualTo(Map.of("a", "wins"));
        assertThat(resource.preview(inputs).op()).isEqualTo(Step.Op.SAME);
    }

    @Test
    void aLeadingSlashIsRefusedInResourcesAndIgnoredInLookups() {
        kv.put(prefix + "keyA", "1");
        Plugin plugin = cluster.plugin();
        String lookup = "consul:index/getKeyPrefix:getKeyPrefix";

        assertThat(plugin.resource(Kv.PREFIX).problems("{pathPrefix: '/sl/'}"))
                .singleElement()
                .asString()
                .startsWith("pathPrefix must not start with a slash");
        assertThat(plugin.invoke(lookup, "{pathPrefix: '/%s'}".formatted(prefix))
                        .get("subkeys"))
                .isEqualTo(Props.of("{keyA: '1'}"));
        Value some = plugin.invoke(
                lookup,
                "{pathPrefix: '%s', subkeyCollection: [{name: 'a', path: 'keyA'}, {name: 'b', path: 'no', default: 'd'}]}"
                        .formatted(prefix));
        assertThat(some.get("var")).isEqualTo(Props.of("{a: '1', b: 'd'}"));
        assertThat(some.get("subkeys")).isEqualTo(Value.empty());
    }

    @Test
    void aRotatedTokenUpdatesWithTheNewOneAndReadsWithTheProviders() {
        String rules = "key_prefix \"%s\" { policy = \"write\" }".formatted(prefix);
        JsonNode old = Cluster.server().token(rules);
        String next = Cluster.server().token(rules).path("SecretID").asText();
        String inputs = "{pathPrefix: '" + prefix + "', token: '%s', subkeys: {a: '%s'}}";
        Managed resource = cluster.plugin()
                .create(Kv.PREFIX, inputs.formatted(old.path("SecretID").asText(), "1"));
        api.delete("acl/token/" + old.path("AccessorID").asText());

        assertThat(resource.in(cluster.plugin()).refresh()).isTrue();
        cluster.relay.forget();
        resource.in(cluster.plugin()).up(inputs.formatted(next, "2"));
        assertThat(cluster.relay.writes())
                .singleElement()
                .matches(write -> next.equals(write.headers().get("x-consul-token")));
        resource.in(cluster.plugin()).destroy();
        assertThat(kv.under(prefix)).isEmpty();
    }

    @Test
    void aPrefixThatNoUrlCanHoldWorksUnlessAValueNeedsOne() {
        String odd = unique() + "\u00a0x/";
        Value inputs = Kv.prefix(odd, Map.of("a", "1"));
        Managed resource = cluster.plugin().resource(Kv.PREFIX);

        resource.up(inputs);
        resource.refresh();

        assertThat(resource.preview(inputs).changes()).isEmpty();
        assertThat(new Kv(api).under(odd)).isEqualTo(Map.of("a", "1"));
        assertThatThrownBy(() -> resource.preview(Kv.prefix(odd, Map.of("a", "x".repeat(450_000)))))
                .hasMessageContainingAll("subkeys.a", "U+00A0");
        resource.in(cluster.plugin()).destroy();
        assertThat(new Kv(api).under(odd)).isEmpty();
    }
}
