package dev.purlin.proxmox.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.purlin.kit.Operation;
import dev.purlin.kit.host.State;
import dev.purlin.kit.schema.Schema;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.ProxmoxProvider;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.simulator.Faults;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import dev.purlin.testkit.Step;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostsTest extends ProxmoxSuite {
    private static final String TOKEN = "proxmoxve:index/hosts:Hosts";

    private final String node = cluster.node();
    private final String path = "/nodes/" + node + "/hosts";
    // A node that cannot look up its own name does not start again, so every file keeps its address.
    private final String base = "127.0.0.1 localhost\n%s %s.example.com %2$s\n"
            .formatted(cluster.isHost() ? ownAddress() : "192.0.2.1", node);

    @Override
    protected Scenario scenario(String name) {
        String text = base + "2001:db8::5 " + name + "\n";
        return new Scenario(TOKEN, hosts(text))
                .storedAs(hosts -> {
                    assertThat(file().replaceAll("(?m)^(#.*)?\n", "")).isEqualTo(text);
                    assertThat(hosts.id()).isEqualTo(node + "_hosts");
                    assertThat(hosts.output("digest").text())
                            .isEqualTo(api.get(path).path("digest").asText());
                    assertThat(hosts.output("addresses[2]").text()).isEqualTo("2001:db8::5");
                    assertThat(hosts.output("hostnames[1][1]").text()).isEqualTo(node);
                    assertThat(hosts.output("entries")).isEqualTo(hosts.output("entry"));
                })
                .updating(hosts(base + "192.0.2.7 other\n"))
                .replacing("{nodeName: '%s'}".formatted(cluster.node(2)))
                .drifting(hosts -> api.call("POST", path, Map.of("data", base)))
                .importedBy(hosts -> node)
                .outlivesDelete()
                .without(Scenario.Part.REMOVAL, "every input is required")
                .without(Scenario.Part.OUTSIDE_DELETION, "a node always has the file")
                .apart(hosts(text + "192.0.2.8 theirs\n"), hosts(text + "192.0.2.7 ours\n"));
    }

    @Test
    void commentsSurviveAndEveryWriteCarriesTheDigest() {
        edit("# managed by hand\n127.0.0.1\tlocalhost\n\n# this node\n192.0.2.1 pve1.example.com pve1\n# end\n");
        String digest = api.get(path).path("digest").asText();

        cluster.plugin().create(TOKEN, hosts(base + "192.0.2.5 db\n"));

        assertThat(file())
                .isEqualTo(
                        "# managed by hand\n127.0.0.1\tlocalhost\n\n# this node\n192.0.2.1 pve1.example.com pve1\n192.0.2.5 db\n# end\n");
        assertThat(cluster.lastWrite().parameter("digest")).isEqualTo(digest);
    }

    @Test
    void aFileThatIsAsDeclaredIsNotWritten() {
        edit("  " + base);
        cluster.plugin().create(TOKEN, hosts(base));
        assertThat(cluster.writes()).isEmpty();
    }

    @Test
    void thePreviewOfACreateNamesWhatWouldGo() {
        edit(base + "192.0.2.9 nas backup\n");
        Plugin plugin = cluster.plugin();

        plugin.resource(TOKEN).preview(hosts("127.0.1.1 pve1\n192.0.2.9 nas\n"));

        assertThat(String.join("\n", plugin.warnings()))
                .contains(
                        "drops 127.0.0.1 localhost, 192.0.2.1 pve1.example.com pve1, 192.0.2.9 backup",
                        "drops localhost",
                        "leaves pve1 with no address outside loopback");
    }

    @Test
    void anUpdateThatDropsLocalhostWarns() {
        edit(base);
        Plugin plugin = cluster.plugin();
        plugin.create(TOKEN, hosts(base)).preview(hosts("192.0.2.1 pve1\n"));
        assertThat(plugin.warnings()).singleElement().asString().contains("drops localhost");
    }

    @Test
    void anOutsideEntryStaysUntilARefresh() {
        edit(base);
        Plugin plugin = cluster.plugin();
        Managed hosts = plugin.create(TOKEN, hosts(base));
        edit(base + "192.0.2.9 nas\n");

        hosts.up(hosts(base + "192.0.2.5 db\n"));
        hosts.up(hosts(base + "192.0.2.5 db cache\n"));

        assertThat(file()).isEqualTo(base + "192.0.2.9 nas\n192.0.2.5 db cache\n");
        assertThat(plugin.warnings())
                .isNotEmpty()
                .allMatch(warning -> warning.contains("192.0.2.9 changed outside Pulumi and is left"));
        assertThat(hosts.output("addresses").items()).hasSize(4);

        hosts.refresh();
        hosts.up(hosts(base + "192.0.2.5 db cache\n"));
        assertThat(file()).doesNotContain("nas");
    }

    @Test
    void anOutsideRemovalStaysToo() {
        Managed hosts = cluster.plugin().create(TOKEN, hosts(base + "192.0.2.9 nas\n"));
        edit(base);
        hosts.up(hosts(base + "192.0.2.9 nas\n192.0.2.5 db\n"));
        assertThat(file()).isEqualTo(base + "192.0.2.5 db\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            192.0.2.5 db theirs;192.0.2.6 web        | the entry for 192.0.2.5
            192.0.2.5 db;192.0.2.6 web;192.0.2.7 a_b | the entry for 192.0.2.7
            192.0.2.6 web;192.0.2.5 db               | the order of the entries
            """)
    void anOutsideEditThatWouldBeLostStopsTheUpdate(String outside, String named) {
        Managed hosts = cluster.plugin().create(TOKEN, hosts(base + "192.0.2.5 db\n192.0.2.6 web\n"));
        String theirs = base + outside.replace(';', '\n') + "\n";
        edit(theirs);
        String ours = base + "192.0.2.5 db ours\n192.0.2.6 web\n";

        assertThatThrownBy(() -> hosts.up(hosts(ours))).hasMessageContainingAll(named, "pulumi up --refresh");
        assertThat(file()).isEqualTo(theirs);

        hosts.in(cluster.plugin("{onConflict: 'overwrite'}")).up(hosts(ours));
        assertThat(file()).isEqualTo(ours);
    }

    @Test
    void anEditBetweenTheReadAndTheWriteIsMergedToo() {
        Managed hosts = cluster.plugin().create(TOKEN, hosts(base));
        cluster.faults().on("POST", ".*/hosts").run(() -> edit("192.0.2.9 nas\n" + base));
        hosts.up(hosts(base + "192.0.2.5 db\n"));
        assertThat(file()).isEqualTo("192.0.2.9 nas\n" + base + "192.0.2.5 db\n");
    }

    @Test
    void aLostReplyDoesNotFailTheWrite() {
        edit(base);
        cluster.faults().on("POST", ".*/hosts").afterHandler().drop();
        Managed hosts = cluster.plugin().create(TOKEN, hosts(base + "192.0.2.5 db\n"));
        assertThat(file()).isEqualTo(base + "192.0.2.5 db\n");
        assertThat(hosts.output("digest").text())
                .isEqualTo(api.get(path).path("digest").asText());
    }

    @Test
    void aHandEditedFileIsImportedAndCanBeWrittenAgain() {
        edit(
                "\uFEFF# café\r\n127.0.0.1\tlocalhost\r\n  192.0.2.1 pve1 # für uns\r\nfe80::1%eth0 router\r\n192.0.2.8 my_db\r\noops");
        Plugin plugin = cluster.plugin();
        Managed hosts = plugin.importing(TOKEN, "pve1_hosts");

        assertThat(hosts.output("hostnames")).isEqualTo(Props.of("[['localhost'], ['pve1'], ['router'], ['my_db']]"));
        assertThat(hosts.preview(hosts.state().inputs()).changes()).isEmpty();
        assertThatThrownBy(() -> hosts.preview(hosts("127.0.0.1 localhost\nfe80::1%eth0 router\n192.0.2.8 my_db\n")))
                .hasMessageContainingAll("entry[1].address has a zone", "entry[2].hostnames[0] must be one name");

        hosts.up(hosts("127.0.0.1 localhost\n192.0.2.1 pve1\n192.0.2.8 my-db\n"));
        assertThat(file())
                .isEqualTo("# café\n127.0.0.1\tlocalhost\n# für uns\n192.0.2.1 pve1\n192.0.2.8 my-db\n# oops\n");
        assertThat(plugin.warnings()).anyMatch(warning -> warning.endsWith("are now comments: oops"));
    }

    @Test
    void badEntriesAreRefusedAtPreview() {
        Managed hosts = cluster.plugin().resource(TOKEN);
        assertThat(hosts.problems(hosts("192.0.2.1/24 a\n")))
                .singleElement()
                .asString()
                .contains("entry[0].address must be an IPv4");
        assertThat(hosts.problems("{nodeName: 'pve1', entry: []}"))
                .singleElement()
                .asString()
                .contains("at least one");
        assertThat(hosts.problems("{nodeName: 'pve1', entry: [{address: '::1', hostnames: []}]}"))
                .singleElement()
                .asString()
                .contains("at least one name");
        assertThatThrownBy(() -> hosts.preview(
                        "{nodeName: '" + node + "', entry: [{address: '::1', hostnames: ['a\\n192.0.2.66 bank']}]}"))
                .hasMessageContaining("entry[0].hostnames[0] must be one name");
    }

    @Test
    void anotherSpellingOfAnAddressIsNoChange() {
        Managed hosts = cluster.plugin().create(TOKEN, hosts(base + "2001:db8::1 six\n"));
        assertThat(hosts.preview(hosts(base + "2001:DB8:0:0:0:0:0:0001 six\n")).changes())
                .isEmpty();
    }

    @Test
    void secretEntriesMakeEveryDerivedOutputSecret() {
        Managed hosts = cluster.plugin()
                .create(TOKEN, hosts(base + "192.0.2.77 db\n").replace("'192.0.2.77'", "{$secret: '192.0.2.77'}"));
        assertThat(List.of("entry", "entries", "addresses", "hostnames", "digest"))
                .allMatch(name -> hosts.output(name).hasSecret());
    }

    @Test
    void deleteLeavesTheFileAndSaysSo() {
        Plugin plugin = cluster.plugin();
        Managed hosts = plugin.create(TOKEN, hosts(base));
        String before = file();
        hosts.destroy();
        assertThat(file()).isEqualTo(before);
        assertThat(plugin.logged(Operation.Level.INFO))
                .singleElement()
                .asString()
                .contains(node + " keeps its /etc/hosts");
    }

    @Test
    void aNodeThatIsDownOrUnknownIsNotGone() {
        Faults faults = cluster.faults();
        Plugin plugin = cluster.with("PURLIN_RETRY_TIMEOUT", "0s").plugin();
        Managed hosts = plugin.importing(TOKEN, "pve2");
        faults.nodeDown("pve2");
        assertThatThrownBy(hosts::refresh).hasMessageContaining("the node is down");
        assertThatThrownBy(() -> plugin.importing(TOKEN, "pve9")).hasMessageContaining("has a node of that name");
    }

    @Test
    void stateUnderTheOldTokenMovesToTheNewOneUnchanged() {
        String legacy = "proxmoxve:index/hostsLegacy:HostsLegacy";
        Managed moved = cluster.plugin().create(TOKEN, hosts(base)).aliased(cluster.plugin(), legacy);
        long before = writes();

        assertThat(moved.up(hosts(base)).op()).isEqualTo(Step.Op.SAME);
        assertThat(writes()).isEqualTo(before);
        assertThat(Schema.of(new ProxmoxProvider())
                        .path("resources")
                        .path(legacy)
                        .path("aliases")
                        .findValuesAsText("type"))
                .containsExactly(TOKEN);
    }

    @Test
    void stateWhoseIdNamesAnEarlierNodeFollowsNodeName() {
        cluster.simulator().writeHosts("pve2", "192.0.2.2 second\n");
        Value state = Props.of("{id: 'pve1_hosts', nodeName: 'pve2', entry: [], __meta: '{}'}");
        Managed hosts =
                cluster.plugin().resource(TOKEN).withState(new State("pve1_hosts", state, Props.of(hosts(base))));
        hosts.refresh();
        assertThat(hosts.output("hostnames")).isEqualTo(Props.of("[['second']]"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"index/getHosts:getHosts", "Network/getHosts:getHosts", "index/getHostsLegacy:getHostsLegacy"})
    void theFunctionAnswersToEverySpelling(String token) {
        edit("192.0.2.1 a b # both\n");
        assertThat(cluster.plugin().invoke("proxmoxve:" + token, "{nodeName: 'pve1'}"))
                .isEqualTo(Props.of("""
                {id: 'pve1_hosts', nodeName: 'pve1', addresses: ['192.0.2.1'], hostnames: [['a', 'b']],
                 entries: [{address: '192.0.2.1', hostnames: ['a', 'b']}], digest: '%s'}""".formatted(api.get(path).path("digest").asText())));
    }

    @Test
    void aFileNearTheLimitIsWrittenAndOneAboveItIsRefusedAtPreview() {
        String line = "192.0.2.7" + (" " + "n".repeat(63)).repeat(16) + "\n";
        Managed hosts = cluster.plugin().create(TOKEN, hosts(base + line.repeat(490)));
        assertThat(file()).hasSizeGreaterThan(490 * 1024);

        assertThatThrownBy(() -> hosts.preview(hosts(base + line.repeat(500))))
                .hasMessageContainingAll("entry takes", "512 KiB at most");
    }

    @Test
    void commentsThatPushAFileOverTheLimitAreRefusedWithoutAWrite() {
        edit(base + "# remark\n".repeat(60_000));
        assertThatThrownBy(() -> cluster.plugin().create(TOKEN, hosts(base + "192.0.2.5 db\n")))
                .hasMessageContaining("512 KiB at most");
        assertThat(cluster.writes()).isEmpty();
    }

    private String ownAddress() {
        return file().lines()
                .map(line -> List.of(line.strip().split("\\s+")))
                .filter(words -> words.contains(node) && !words.get(0).startsWith("#"))
                .map(words -> words.get(0))
                .findFirst()
                .orElseGet(() -> abort("the node's hosts file does not name it"));
    }

    private void edit(String text) {
        cluster.simulator().writeHosts("pve1", text);
    }

    /** The inputs that declare these lines. */
    private String hosts(String lines) {
        return lines.lines()
                .map(line -> "{address: '%s', hostnames: ['%s']}"
                        .formatted(line.split(" ", 2)[0], line.split(" ", 2)[1].replace(" ", "', '")))
                .collect(Collectors.joining(", ", "{nodeName: '" + node + "', entry: [", "]}"));
    }

    private String file() {
        return api.get(path).path("data").asText();
    }
}
