package dev.purlin.proxmox.ha;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;

class NodePrioritiesTest {
    private final NodePriorities conversion = new NodePriorities();

    @Property(tries = 200, seed = "8")
    void prioritiesComeBackAsTheyWent(
            @ForAll @Size(max = 5)
                    Map<@AlphaChars @StringLength(min = 1, max = 6) String, @IntRange(max = 1000) Integer> nodes) {
        Value declared = Records.toValue(nodes);

        assertThat(conversion.fromWire(TextNode.valueOf(conversion.toWire(declared))))
                .isEqualTo(declared);
    }

    @Property(tries = 200, seed = "8")
    void whatIsReadOnceReadsTheSameAgain(
            @ForAll @Chars({'a', '1', '0', ':', ',', ' '}) @StringLength(max = 12) String text) {
        Value read = conversion.fromWire(TextNode.valueOf("n" + text.replaceAll("[, ]", "$0n")));

        assertThat(conversion.fromWire(TextNode.valueOf(conversion.toWire(read))))
                .isEqualTo(read);
    }
}
