package dev.purlin.proxmox.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.ProxmoxProvider;
import dev.purlin.proxmox.format.IpAddress;
import dev.purlin.proxmox.node.Hosts.Entry;
import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostsFileTest {
    private static final String HOSTS = "proxmoxve:index/hostsLegacy:HostsLegacy";
    private static final String PATH = "/nodes/pve1/hosts";
    private static Simulator server;

    @BeforeContainer
    static void start() {
        server = Simulator.start();
    }

    @AfterContainer
    static void stop() {
        server.close();
    }

    @Provide
    Arbitrary<String> files() {
        return Arbitraries.of(
                        "192.0.2.1",
                        "192.0.2.2",
                        "::1",
                        "fe80::1%lo0",
                        "010.0.0.1",
                        "db",
                        "my_db",
                        "Web.example.",
                        "naïve",
                        " ",
                        " ",
                        " ",
                        "\t",
                        "\n",
                        "\n",
                        "\r\n",
                        "\r",
                        "\f",
                        "#",
                        "# note",
                        "#π",
                        "\uFEFF",
                        "\u00A0",
                        "\u0085",
                        "\u2028")
                .list()
                .ofMaxSize(40)
                .map(parts -> String.join("", parts));
    }

    @Provide
    Arbitrary<List<Entry>> entries() {
        return Combinators.combine(
                        Arbitraries.of("192.0.2.1", "192.0.2.2", "192.0.2.3", "::1", "0::0:1"),
                        Arbitraries.of("db", "Web.example.", "a-b")
                                .list()
                                .ofMinSize(1)
                                .ofMaxSize(2))
                .as(Entry::new)
                .list()
                .ofMaxSize(5);
    }

    @Property(seed = "1")
    void whateverTheFileHeldTheServerTakesOurText(
            @ForAll("files") String text, @ForAll("entries") List<Entry> added, @ForAll boolean keep) {
        server.writeHosts("pve1", text);
        HostsFile file = live();
        List<Entry> wanted = Stream.concat(
                        added.stream(), file.entries().stream().filter(entry -> keep && HostsFile.isWritable(entry)))
                .toList();

        String written = file.with(wanted);
        server.call("POST", PATH, Map.of("data", written));

        assertThat(live().entries()).isEqualTo(wanted);
        assertThat(live().with(wanted)).isEqualTo(written);
        assertThat(written)
                .contains(Stream.concat(Stream.of(""), file.junk().stream()).toArray(String[]::new));
        for (String comment : List.of("# note", "#π")) {
            assertThat(written.split(comment, -1)).hasSameSizeAs(text.split(comment, -1));
        }
    }

    @Property(seed = "1", tries = 60)
    void withoutOutsideEditsTheDeclaredEntriesAreWritten(
            @ForAll("entries") List<Entry> recorded, @ForAll("entries") List<Entry> declared) {
        Assume.that(!recorded.isEmpty() && !declared.isEmpty());
        try (Plugin plugin = Plugin.start(new ProxmoxProvider(), "{}", server.environment())) {
            Managed hosts = plugin.resource(HOSTS);
            hosts.up(inputs(recorded));
            hosts.up(inputs(declared));
            assertThat(live().entries()).isEqualTo(declared);
            assertThat(plugin.warnings()).noneMatch(warning -> warning.contains("outside Pulumi"));
        }
    }

    @Property(seed = "1", tries = 60)
    void anUpdateOfAnotherAddressKeepsEveryLiveEntry(
            @ForAll("entries") List<Entry> recorded, @ForAll("entries") List<Entry> edited) {
        Assume.that(!recorded.isEmpty());
        var added = new Entry("203.0.113.77", List.of("added"));
        try (Plugin plugin = Plugin.start(new ProxmoxProvider(), "{onConflict: 'overwrite'}", server.environment())) {
            Managed hosts = plugin.resource(HOSTS);
            hosts.up(inputs(recorded));
            server.writeHosts("pve1", live().with(edited));
            hosts.up(inputs(Stream.concat(recorded.stream(), Stream.of(added)).toList()));
        }
        assertThat(live().entries())
                .extracting(entry -> entry.key() + entry.hostnames())
                .containsExactlyInAnyOrderElementsOf(Stream.concat(edited.stream(), Stream.of(added))
                        .map(entry -> entry.key() + entry.hostnames())
                        .toList());
    }

    private static Value inputs(List<Entry> entries) {
        return Records.toValue(Map.of("nodeName", "pve1", "entry", entries));
    }

    @Property(seed = "1")
    void everyIpv6AddressIsReadAsJavaWritesIt(@ForAll @Size(16) byte[] bytes) throws UnknownHostException {
        String full = InetAddress.getByAddress(bytes).getHostAddress();
        assertThat(IpAddress.parse(full.toUpperCase(Locale.ROOT).replaceFirst("(^|:)0(:0)*(:|$)", "::")))
                .contains(full);
    }

    @Property(seed = "1")
    void anyTextIsAnAddressOrIsRefused(@ForAll String text) {
        IpAddress.parse(text)
                .ifPresent(address -> assertThat(IpAddress.parse(address)).contains(address));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "db",
                "1.2.3",
                "1.2.3.256",
                "01.2.3.4",
                "1.2.3.4%eth0",
                ":",
                ":::",
                "1::2::3",
                "1:2:3:4:5:6:7",
                "1:2:3:4:5:6:7:8::",
                "12345::",
                "[::1]",
                "::1%",
                "::1/128"
            })
    void refusesWhatIsNoAddress(String text) {
        assertThat(IpAddress.parse(text)).isEmpty();
    }

    @Test
    void readsAnIpv4Tail() {
        assertThat(IpAddress.parse("::ffff:192.0.2.1")).contains("0:0:0:0:0:ffff:c000:201");
    }

    @Test
    void aCommentStaysWithAnEntryWhoseAddressChanges() {
        var file = new HostsFile(
                "# head\n192.0.2.1 a\n\n# the database\n192.0.2.2 db # primary\n192.0.2.3 old # gone soon");
        assertThat(file.with(List.of(
                        new Entry("192.0.2.0", List.of("first")),
                        new Entry("192.0.2.1", List.of("a")),
                        new Entry("192.0.2.9", List.of("db")))))
                .isEqualTo(
                        "# head\n192.0.2.0 first\n192.0.2.1 a\n\n# the database\n# primary\n192.0.2.9 db\n# gone soon\n");
    }

    private static HostsFile live() {
        return new HostsFile(server.get(PATH).path("data").asText());
    }
}
