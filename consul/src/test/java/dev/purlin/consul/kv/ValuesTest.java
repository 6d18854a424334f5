package dev.purlin.consul.kv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.consul.Cluster;
import dev.purlin.kit.value.Value;
import dev.purlin.testkit.LifecycleSuite;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bytes that are no text, locks, keys that are written once, and values from a folder or a document. */
class ValuesTest {
    private static final byte[] BYTES = {(byte) 0xff, 0, 'a', (byte) 0xc3};
    private static final String ENCODED = "/wBhww==";

    @RegisterExtension
    final Cluster cluster = Cluster.real();

    @TempDir
    Path folder;

    private final Kv kv = new Kv(cluster.api);
    private final String prefix = LifecycleSuite.unique() + "/";

    private byte[] raw(String name) {
        return cluster.api
                .send("GET", "kv/" + prefix + name + "?raw", new byte[0])
                .body();
    }

    private String under(String properties) {
        return "{pathPrefix: '" + prefix + "', " + properties + "}";
    }

    private static void settled(Managed resource, String inputs) {
        assertThat(resource.refresh()).isTrue();
        assertThat(resource.preview(inputs).changes()).isEmpty();
    }

    @Test
    void bytesAreWrittenReadAndImportedInBase64() {
        Plugin plugin = cluster.plugin();
        String whole = under(
                "subkeysBase64: {a: '/wBh\\nww==', text: 'aGk='}, subkeyCollection: [{path: 'b', value: '', valueBase64: '%s', flags: 7}]"
                        .formatted(ENCODED));
        Managed all = plugin.create(Kv.PREFIX, whole);
        assertThat(List.of(raw("a"), raw("b"))).allMatch(value -> Arrays.equals(value, BYTES));
        settled(all, whole);

        Value imported = plugin.importing(Kv.PREFIX, prefix).state().inputs();
        assertThat(List.of(
                        imported.get("subkeysBase64").get("a"),
                        imported.get("subkeyCollection").get(0).get("valueBase64")))
                .map(Value::text)
                .containsOnly(ENCODED);
        assertThat(plugin.importing(Kv.KEYS, prefix + "a")
                        .output("keys[0].valueBase64")
                        .text())
                .isEqualTo(ENCODED);
        Value keys =
                plugin.invoke("consul:index/getKeys:getKeys", "{keys: [{name: 'a', path: '%sa'}]}".formatted(prefix));
        assertThat(List.of(keys.get("var"), keys.get("varBase64")))
                .containsExactly(Props.of("{}"), Props.of("{a: '" + ENCODED + "'}"));
        Value tree = plugin.invoke("consul:index/getKeyPrefix:getKeyPrefix", under(""));
        assertThat(List.of(tree.get("subkeys"), tree.get("subkeysBase64").get("b")))
                .containsExactly(Props.of("{text: 'hi'}"), new Value.Str(ENCODED));

        String one = "{keys: [{path: '%sc', valueBase64: '%s'}]}".formatted(prefix, ENCODED);
        settled(plugin.create(Kv.KEYS, one), one);
        assertThat(raw("c")).isEqualTo(BYTES);
    }

    @Test
    void theDamagedTextOfAnOlderImportIsNotWrittenBack() {
        kv.put(prefix + "a", BYTES);
        String damaged = "subkeys: {a: " + Props.quote(new String(BYTES, UTF_8));
        Managed keys = cluster.plugin().create(Kv.PREFIX, under(damaged + "}"));
        settled(keys, under(damaged + "}"));

        keys.up(under(damaged + ", b: '1'}"));

        assertThat(raw("a")).isEqualTo(BYTES);
    }

    @Test
    void aKeyThatASessionHoldsIsNeitherAdoptedNorRemoved() {
        String session = cluster.api.put("session/create", "{}").path("ID").asText();
        String lone = LifecycleSuite.unique();
        Stream.of(prefix + "leader", lone).forEach(key -> kv.put(key + "?acquire=" + session, "me"));
        kv.put(prefix + "a", "1");
        Plugin plugin = cluster.plugin();

        assertThat(plugin.list(Kv.KEYS)).noneMatch(id -> id.contains(lone));
        Managed keys = plugin.importing(Kv.PREFIX, prefix);
        assertThat(plugin.warnings()).contains("left out " + prefix + "leader, which a session holds");
        keys.up(under("subkeys: {b: '2'}"));

        assertThat(kv.under(prefix)).containsOnlyKeys("b", "leader");
        cluster.api.send("PUT", "session/destroy/" + session, new byte[0]);
    }

    @Test
    void aKeyThatIsWrittenOnceIsThenTheApplications() {
        kv.put(prefix + "theirs", "kept");
        String inputs =
                "{keys: [{path: '%1$sseed', value: '%2$s', writeOnce: true}, {path: '%1$stheirs', value: 'x', writeOnce: true}%3$s]}";
        Managed keys = cluster.plugin().create(Kv.KEYS, inputs.formatted(prefix, "first", ""));
        assertThat(kv.under(prefix)).isEqualTo(Map.of("seed", "first", "theirs", "kept"));

        kv.put(prefix + "seed", "changed");
        settled(keys, inputs.formatted(prefix, "first", ""));
        keys.up(inputs.formatted(prefix, "second", ", {path: '" + prefix + "new', value: 'n', writeOnce: true}"));

        assertThat(kv.under(prefix)).isEqualTo(Map.of("seed", "changed", "theirs", "kept", "new", "n"));
    }

    @Test
    void aKeyThatIsMadeAnewJustBeforeItsDeleteStays() {
        Plugin plugin = cluster.plugin();
        Managed keys = cluster.plugin().create(Kv.PREFIX, under("subkeys: {a: '1', b: '2'}"));
        cluster.relay.intercept(1, Kv::writes, (request, consul) -> {
            cluster.api.delete("kv/" + prefix + "a");
            kv.put(prefix + "a", "theirs");
            return consul.apply(request);
        });

        keys.in(plugin).destroy();

        assertThat(kv.under(prefix)).isEqualTo(Map.of("a", "theirs"));
    }

    @Test
    void aFolderFillsThePrefixAndItsChangesAreByKey() throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("db")).resolve("pool"), "20\r\n");
        Files.write(folder.resolve("logo"), BYTES);
        Files.writeString(folder.resolve(".DS_Store"), "x");
        String inputs = under("subkeys: {own: '1'}, folder: " + Props.quote(folder.toString()));
        Managed keys = cluster.plugin().create(Kv.PREFIX, inputs);
        assertThat(kv.under(prefix)).containsOnlyKeys("own", "db/pool", "logo").containsEntry("db/pool", "20\r\n");
        assertThat(raw("logo")).isEqualTo(BYTES);
        settled(keys, inputs);

        Files.writeString(folder.resolve("db/pool"), "30");

        assertThat(keys.preview(inputs).changes().keySet())
                .singleElement()
                .asString()
                .contains("subkeys", "db/pool");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "db:\n  on: no\n  version: 1.10\n  hosts: [a, b]\nnone:\n",
                "\uFEFFbase: &b {}\r\ndb: {<<: *b, on: 'no', version: \"1.10\", hosts: [a, b]}\r\nnone: ~ # later\r\n",
                "\uFEFF{\r\n\t\"db\": {\"on\": \"no\", \"version\": \"1.10\", \"hosts\": [\"a\", \"b\"]}, \"none\": null}"
            })
    void aDocumentFillsThePrefixHoweverItIsSaved(String document) {
        Managed keys = cluster.plugin().resource(Kv.PREFIX);
        keys.up(Props.of(under("")).with("document", new Value.Str(document).hide()));

        assertThat(kv.under(prefix))
                .isEqualTo(
                        Map.of("db/on", "no", "db/version", "1.10", "db/hosts/0", "a", "db/hosts/1", "b", "none", ""));
        assertThat(keys.output("subkeys").hasSecret()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            document: 'a: 1\\n b: [hunter2' | document is not one valid YAML document: the fault is at line 2
            document: '- a' | document must be a JSON object or a YAML mapping
            document: '{}' | document gives no key
            document: 'a: &a [*a]' | does not lead back to itself
            document: 'a: 1', subkeys: {a: '2'} | document gives a a second value
            folder: 'nowhere' | which is no folder
            subkeysBase64: {a: '%%'} | must be base64
            """)
    void aSourceThatIsWrongIsNamed(String properties, String problem) {
        assertThat(cluster.plugin().resource(Kv.PREFIX).problems(under(properties)))
                .singleElement()
                .asString()
                .contains(problem)
                .doesNotContain("hunter2");
    }

    @Test
    void anUnknownDocumentWaits() {
        assertThat(cluster.plugin()
                        .resource(Kv.PREFIX)
                        .preview(under("document: '$unknown'"))
                        .outputs()
                        .get("subkeys")
                        .isUnknown())
                .isTrue();
    }
}
