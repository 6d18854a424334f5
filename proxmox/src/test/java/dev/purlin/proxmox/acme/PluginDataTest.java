package dev.purlin.proxmox.acme;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import java.util.Base64;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class PluginDataTest {
    @Property(seed = "1", tries = 300)
    void aSettingIsRefusedOrComesBackUnchanged(
            @ForAll @Chars({'a', 'B', '_', '=', ' '}) @StringLength(max = 3) String key,
            @ForAll @Chars({'a', '=', ' ', '"', '>', '\r', '\n'}) @StringLength(max = 5) String value) {
        Value data = Records.toValue(Map.of(key, value, "other", "1"));
        var conversion = new PluginData();

        String shown = new String(Base64.getDecoder().decode(conversion.toWire(data)), UTF_8);
        Value read = conversion.fromWire(Json.of(new Value.Str(shown)));

        assertThat(!PluginData.fitsOnALine(key, value) || read.equals(data))
                .as("%s read as %s", data, read)
                .isTrue();
    }
}
