package dev.purlin.kit.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class ValueTextTest {
    @Property(seed = "1")
    void aPathRoundTrips(
            @ForAll @StringLength(max = 6) @Chars({'a', '1', '.', '[', ']', '"', ' ', '\n', '/'}) String key) {
        var path = new PropertyPath(List.of("top", 3, key, "end"));

        assertThat(PropertyPath.parse(path.toString())).isEqualTo(path);
    }

    @Property(seed = "1")
    void jsonParsesOrGivesAPosition(
            @ForAll @StringLength(min = 1, max = 8) @Chars({'{', '}', '[', ']', '"', ':', ',', '1', '.', 'e', '\\'})
                    String text) {
        try {
            JsonNode parsed = Json.parse(text);
            assertThat(Json.parse(Json.text(parsed))).isEqualTo(parsed);
        } catch (IllegalArgumentException e) {
            assertThat(e).hasMessageMatching("is not valid JSON: .*line \\d+, column \\d+");
        }
    }

    @Test
    void jsonNestedBeyondAThousandLevelsIsRefused() {
        assertThatThrownBy(() -> Json.parse("[".repeat(100_000))).isInstanceOf(IllegalArgumentException.class);
    }
}
