package dev.purlin.proxmox.acme;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.ProxmoxFill;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import java.util.Base64;
import org.junit.jupiter.api.Test;

class DnsPluginTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:acme/dns/plugin:Plugin";
    private static final String PATH = "/cluster/acme/plugins/";

    DnsPluginTest() {
        if (cluster.isHost()) {
            cluster.needs(
                    "the DNS providers of acme.sh",
                    () -> api.get("/cluster/acme/challenge-schema")
                            .findValuesAsText("id")
                            .contains("cf"));
        }
    }

    @Override
    protected Scenario scenario(String name) {
        return new Scenario(
                        TOKEN,
                        plugin(name, "data: {CF_Token: 'a=b>>>?', CF_Zone: 'z'}, validationDelay: 0, disable: true"))
                .storedAs(plugin -> {
                    api.assertHolds(
                            PATH + name,
                            "{api: 'cf', data: 'CF_Token=a=b>>>?\\nCF_Zone=z', 'validation-delay': 0, disable: 1}");
                    assertThat(plugin.output("data")).isInstanceOf(Value.Hidden.class);
                })
                .updating("{api: 'aws', data: {AWS_KEY: 'k'}}")
                .removing("data", "validationDelay", "disable")
                .replacing("{plugin: '" + name + "b'}")
                .drifting(plugin -> api.put(PATH + name, "{delete: 'data'}"))
                .deletedBy(plugin -> api.delete(PATH + name));
    }

    @Test
    void sendsEveryProperty() {
        ProxmoxFill.of(cluster, TOKEN)
                .onWire(plugin -> {
                    ObjectNode sent = cluster.lastWrite().parameters().deepCopy();
                    String lines = new String(
                            Base64.getDecoder().decode(sent.path("data").asText()), UTF_8);
                    ObjectNode data = sent.putObject("data");
                    lines.lines().map(line -> line.split("=", 2)).forEach(pair -> data.put(pair[0], pair[1]));
                    return sent;
                })
                .with("{api: 'cf'}")
                .exclusive("data", "dataWo dataWoVersion")
                .named("{plugin: 'id', dataWo: 'data'}")
                .unsent("it only prompts a write", "dataWoVersion")
                .except("each update reads a fresh one", "digest")
                .verify();
    }

    @Test
    void writeOnlyDataIsNeverReadBackAndCanTakeTurnsWithData() {
        Managed plugin = start().create(TOKEN, plugin("lab", "data: {Key: 'one'}"));

        plugin.up(plugin("lab", "dataWo: {Key: 'two'}"));
        api.assertHolds(PATH + "lab", "{data: 'Key=two'}");

        api.put(PATH + "lab", "{delete: 'data'}");
        plugin.up(plugin("lab", "dataWo: {Key: 'two'}, dataWoVersion: 2"));
        api.assertHolds(PATH + "lab", "{data: 'Key=two'}");
        plugin.refresh();
        assertThat(plugin.output("data").fields()).isEmpty();
        assertThat(plugin.preview(plugin("lab", "dataWo: {Key: 'two'}, dataWoVersion: 2"))
                        .changes())
                .isEmpty();

        plugin.up(plugin("lab", "data: {Key: 'three'}"));
        api.assertHolds(PATH + "lab", "{data: 'Key=three'}");

        plugin.up(plugin("lab", "dataWo: {Key: 'four'}"));
        plugin.up(plugin("lab", ""));
        api.assertHolds(PATH + "lab", "{data: ''}");
    }

    @Test
    void anotherPluginsChangeIsNoOutsideEditAndTheUpdateIsGuarded() {
        Plugin run = start();
        Managed plugin = run.create(TOKEN, plugin("lab", ""));
        run.create(TOKEN, plugin("other", ""));
        String digest = api.get(PATH + "lab").path("digest").asText();

        plugin.up(plugin("lab", "validationDelay: 5"));

        assertThat(cluster.lastWrite().parameter("digest")).isEqualTo(digest);
        assertThat(plugin.output("digest").text())
                .isEqualTo(api.get(PATH + "lab").path("digest").asText());
        assertThat(run.warnings()).isEmpty();
    }

    @Test
    void aValueCannotAddASetting() {
        assertThat(start().resource(TOKEN).problems(plugin("lab", "data: {Key: 'hush\\nOther=1'}")))
                .singleElement()
                .asString()
                .contains("line breaks")
                .doesNotContain("hush");
    }

    @Test
    void lookupsIncludeTheBuiltInPluginButImportsDoNot() {
        Plugin run = start();
        run.create(TOKEN, plugin("lab", "data: {Key: 'one'}"));

        Value found = run.invoke("proxmoxve:acme/getPlugin:getPlugin", "{plugin: 'lab'}");
        Value all = run.invoke("proxmoxve:acme/getPlugins:getPlugins", "{}").get("plugins");

        assertThat(found.fields())
                .containsAllEntriesOf(
                        Props.of("{api: 'cf', type: 'dns', validationDelay: 30, data: {$secret: {Key: 'one'}}}")
                                .fields());
        assertThat(all.items()).extracting(item -> item.get("plugin").text()).containsExactly("lab", "standalone");
        assertThat(all.hasSecret()).isTrue();
        assertThat(run.list(TOKEN)).containsExactly("lab");
    }

    private static String plugin(String name, String more) {
        return "{plugin: '%s', api: 'cf', %s}".formatted(name, more);
    }
}
