package dev.purlin.consul.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.kit.ProviderException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AgentUrlTest {
    @ParameterizedTest
    @CsvSource({
        "consul:8500, http, http://consul:8500",
        "' https://consul.example.com/ ', http, https://consul.example.com",
        "http://consul:8501, https, https://consul:8501",
        "HTTP://my_consul:8500/a/b/, http, http://my_consul:8500/a/b",
        "[::1]:8500, http, http://[::1]:8500",
        ":8500, http, http://localhost:8500"
    })
    void readsTheUsualForms(String typed, String scheme, String base) {
        AgentUrl address = AgentUrl.parse(typed, scheme);

        assertThat(address.origin() + address.prefix()).isEqualTo(base);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ftp://consul",
                "http://user:hunter2@consul",
                "consul:99999",
                "consul:port",
                "http://consul?x=1",
                "unix://",
                "a b"
            })
    void refusesOthersWithoutQuotingThem(String typed) {
        assertThatThrownBy(() -> AgentUrl.parse(typed, "http"))
                .hasMessageStartingWith("address")
                .hasMessageNotContaining("hunter2");
    }

    @Property(seed = "1")
    void parsesOrRefusesClearly(
            @ForAll @StringLength(max = 8) @Chars({'a', '1', ':', '/', '.', '[', ']', '%', '@', '\n', '#'})
                    String typed) {
        try {
            AgentUrl address = AgentUrl.parse(typed, "http");
            assertThat(AgentUrl.parse(address.origin() + address.prefix(), "http"))
                    .isEqualTo(address);
        } catch (ProviderException e) {
            assertThat(e).hasMessageStartingWith("address");
        }
    }
}
