package dev.purlin.proxmox.container;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.StringLength;

class SizeTest {
    @Property(seed = "1", tries = 200)
    void aPrintedSizeReadsBack(@ForAll @LongRange(max = 1 << 12) long count, @ForAll @LongRange(max = 3) long power) {
        long bytes = count << (10 * power);
        assertThat(Size.bytes(Size.print(bytes))).isEqualTo(bytes);
    }

    @Property(seed = "1", tries = 200)
    void anyTextIsASizeOrIsRefused(
            @ForAll @StringLength(max = 6) @Chars({'1', '9', '.', 'g', 'T', 'i', 'B', '-'}) String text) {
        try {
            assertThat(Size.bytes(text)).isNotNegative();
        } catch (IllegalArgumentException e) {
            assertThat(e).hasMessageStartingWith("must be a size");
        }
    }
}
