package dev.purlin.proxmox.firewall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.kit.format.Format;
import dev.purlin.proxmox.format.Cidr;
import dev.purlin.proxmox.network.VlanRanges;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class SpellingsTest {
    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.of(
                        "10.1.2.3",
                        "2001:db8::ff",
                        "::",
                        "/",
                        "/0",
                        "/9",
                        "/32",
                        "/128",
                        "/999",
                        "dc/",
                        "lan",
                        "20",
                        "-",
                        "4094",
                        " ",
                        "%",
                        "\n")
                .list()
                .ofMaxSize(4)
                .map(parts -> String.join("", parts));
    }

    @Property(seed = "1", tries = 500)
    void aTextIsRefusedClearlyOrHasAStableForm(@ForAll("texts") String text) {
        for (Format format : List.of(
                new Spellings.Network(),
                new Spellings.Member(),
                new Spellings.Remark(),
                new Cidr(),
                new VlanRanges())) {
            String canonical;
            try {
                canonical = format.canonical(text);
            } catch (IllegalArgumentException refused) {
                assertThat(refused).hasMessageMatching("(must|cannot) .*");
                continue;
            }
            assertThat(format.canonical(canonical)).isEqualTo(canonical);
        }
    }

    @Test
    void aMemberLosesItsHostBits() {
        assertThat(new Spellings.Member().canonical("10.255.2.3/9")).isEqualTo("10.128.0.0/9");
        assertThat(new Spellings.Member().canonical("2001:DB8:ffff::1/36")).isEqualTo("2001:db8:f000:0:0:0:0:0/36");
    }
}
