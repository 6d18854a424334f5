package dev.purlin.kit.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.text.Urls;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UrlsTest {
    @Property(seed = "1")
    void textNeverBecomesStructure(@ForAll String text) {
        assertThat(Urls.encode(text)).matches("[\\w.%-]*");
        assertThat(URLDecoder.decode(Urls.encode(text), UTF_8)).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ".", ".."})
    void segmentsThatAServerWouldResolveAreRefused(String name) {
        assertThatThrownBy(() -> Urls.segment(name)).isInstanceOf(ProviderException.class);
    }

    @ParameterizedTest
    @CsvSource({
        "consul.example.com,'',true",
        "127.0.0.1,'',false",
        "consul.example.com,'a, example.com',false",
        "example.com,.example.com,true",
        "192.0.2.7,192.0.2.0/24,false",
        "192.0.2.7,192.0.2.128/25,true",
        "consul,*,false"
    })
    void theProxyVariablesChooseAsInGo(String host, String exempt, boolean proxied) {
        var environment = new Environment(Map.of("https_proxy", "proxy.example.com:3128", "NO_PROXY", exempt));

        assertThat(Proxies.choose(URI.create("https://" + host + ":8501"), environment)
                        .isPresent())
                .isEqualTo(proxied);
    }
}
