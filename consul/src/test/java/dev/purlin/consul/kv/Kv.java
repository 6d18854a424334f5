package dev.purlin.consul.kv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Value;
import dev.purlin.testkit.Api;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The KV store as an outsider sees it, and inputs for it. */
record Kv(Api api) {
    static final String PREFIX = "consul:index/keyPrefix:KeyPrefix";
    static final String KEYS = "consul:index/keys:Keys";

    void put(String key, String value) {
        put(key, value.getBytes(UTF_8));
    }

    void put(String keyAndQuery, byte[] value) {
        assertThat(api.send("PUT", "kv/" + keyAndQuery, value).statusCode()).isEqualTo(200);
    }

    /** The values under a prefix, by their names below it. */
    Map<String, String> under(String prefix) {
        var values = new TreeMap<String, String>();
        api.put("txn", "[{KV: {Verb: 'get-tree', Key: %s}}]".formatted(Props.quote(prefix)))
                .findValues("KV")
                .forEach(pair -> values.put(
                        pair.path("Key").asText().substring(prefix.length()),
                        new String(Base64.getDecoder().decode(pair.path("Value").asText("")), UTF_8)));
        return values;
    }

    String flags(String key) {
        return api.get("kv/" + key).path(0).path("Flags").asText();
    }

    static Map<String, String> numbered(int count) {
        var values = new TreeMap<String, String>();
        IntStream.range(0, count).forEach(i -> values.put("k%05d".formatted(i), "v" + i));
        return values;
    }

    static Value prefix(String prefix, Map<String, String> values) {
        return Records.toValue(Map.of("pathPrefix", prefix, "subkeys", values));
    }

    static boolean writes(Relay.Asked request) {
        return request.path().equals("/v1/txn")
                ? !request.body().contains("\"get")
                : !request.method().equals("GET");
    }

    /** The operations in the write transactions that went through the relay. */
    static List<String> written(Relay relay) {
        return relay.requests().stream()
                .filter(Kv::writes)
                .flatMap(request -> request.json().findValues("KV").stream())
                .map(op -> op.path("Verb").asText() + " " + op.path("Key").asText())
                .toList();
    }
}
