package dev.purlin.proxmox.sdn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.kit.format.Format;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class FormatsTest {
    private final Format cidr = new Formats.Cidr();

    @Property(tries = 300, seed = "1")
    void aNetworkHoldsItsAddressAndSurvivesPrinting(
            @ForAll int address, @ForAll @IntRange(max = 32) int length, @ForAll boolean four) {
        String ip = four
                ? "%d.%d.%d.%d".formatted(address >>> 24, (address >> 16) & 255, (address >> 8) & 255, address & 255)
                : "%x:%X::1".formatted(address >>> 16, address & 0xffff);
        Network network = Network.of(ip + "/" + length).orElseThrow();

        assertThat(network.contains(Network.ofAddress(ip).orElseThrow())).isTrue();
        assertThat(Network.of(network.toString())).contains(network);
    }

    @Property(tries = 300, seed = "1")
    void anyTextIsReadOrRefusedClearly(
            @ForAll @StringLength(max = 10) @Chars({'0', '1', 'f', ':', '.', '/', '%', ',', '-'}) String text) {
        for (Format format : List.of(cidr, new Formats.Area(), new Formats.RouteTargets())) {
            try {
                String canonical = format.canonical(text);
                assertThat(format.canonical(canonical)).isEqualTo(canonical);
            } catch (IllegalArgumentException e) {
                assertThat(e).hasMessageStartingWith("must be");
            }
        }
    }

    @Test
    void comparesByMeaning() {
        assertThat(cidr.canonical("10.0.0.7/24")).isEqualTo("10.0.0.0/24");
        assertThat(cidr.canonical("FD00:0::/64")).isEqualTo(cidr.canonical("fd00::/64"));
        assertThat(new Formats.Area().canonical("0.0.1.0")).isEqualTo("256");
        assertThat(new Formats.RouteTargets().canonical("2:1, 1:1")).isEqualTo("1:1,2:1");
    }
}
