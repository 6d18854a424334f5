package dev.purlin.kit.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.kit.value.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonObjectTest {
    @Test
    void theStatedDepthWorksAlsoInsideARequest() {
        String deepest = nested(1_000);

        assertThat(new JsonObject().canonical(deepest)).isEqualTo(deepest);
        var request = Json.array().add(Json.object().set("Config", JsonObject.parse(deepest)));
        assertThat(Json.text(Json.parse(Json.bytes(request)).get(0).get("Config")))
                .isEqualTo(deepest);
    }

    @ParameterizedTest
    @ValueSource(ints = {1_001, 1_000_000})
    void pastItTheErrorNamesTheLimit(int levels) {
        assertThatThrownBy(() -> new JsonObject().canonical(nested(levels)))
                .hasMessage("is nested more than 1,000 levels deep; flatten it");
    }

    @Test
    void aByteOrderMarkAndWindowsLineEndsMeanNothing() {
        assertThat(new JsonObject().canonical("\uFEFF{\r\n  \"a\": 1\r\n}\r\n")).isEqualTo("{\"a\":1}");
    }

    private static String nested(int levels) {
        return "{\"a\":" + "[".repeat(levels - 1) + "]".repeat(levels - 1) + "}";
    }
}
