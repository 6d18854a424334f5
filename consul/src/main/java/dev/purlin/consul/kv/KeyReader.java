package dev.purlin.consul.kv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.ConsulException;
import dev.purlin.consul.client.Endpoint;
import dev.purlin.consul.client.PathName;
import dev.purlin.kit.Operation;
import dev.purlin.kit.Words;
import dev.purlin.kit.text.Urls;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads keys. Consul leaves out what the token may not see, so a key counts as absent only when Consul says so. */
record KeyReader(Consul consul) {
    // Since 1.22 Consul checks the names in its KV URLs, and its releases differ in what else they take.
    private static final Pattern TAKEN_BY_ALL = Pattern.compile("(?!.*\\.\\.)[\\w,./-]*");

    /** The key's own URL. Consul redirects or refuses some names there, which only transactions can reach. */
    Optional<Endpoint> endpoint(String key) {
        return PathName.fault(key).isPresent()
                ? Optional.empty()
                : Optional.of(consul.at("kv/" + Urls.encode(key).replace("%2F", "/")));
    }

    /** The visible keys under a prefix, among them all the expected ones that exist. */
    Map<String, Stored> tree(String prefix, Collection<String> expected) {
        var found = new LinkedHashMap<String, Stored>();
        listing(prefix).forEach(pair -> found.put(pair.path("Key").asText(), Stored.of(pair)));
        found.putAll(
                keys(expected.stream().filter(key -> !found.containsKey(key)).toList()));
        return found;
    }

    /** The keys and folders that are in no folder. */
    Stream<String> topLevel() {
        return elements(consul.at("kv/").query("keys", "").query("separator", "/"))
                .map(JsonNode::asText);
    }

    private Stream<JsonNode> listing(String prefix) {
        return endpoint(prefix)
                .filter(unused -> TAKEN_BY_ALL.matcher(prefix).matches())
                .map(endpoint -> elements(endpoint.query("recurse", "")))
                .orElseGet(() -> results(body(List.of(KeyOp.of("get-tree", prefix)))));
    }

    private static Stream<JsonNode> elements(Endpoint endpoint) {
        return endpoint.find().stream().flatMap(JsonNode::valueStream);
    }

    /** Those of the keys that exist. */
    Map<String, Stored> keys(Collection<String> keys) {
        var found = new ConcurrentHashMap<String, Stored>();
        Transactions.run(
                consul,
                keys.stream().distinct().map(key -> KeyOp.of("get", key)).toList(),
                (gets, body) -> get(gets, body, found));
        return found;
    }

    /** One missing key fails the whole transaction, but the failure names all that are missing. */
    private void get(List<KeyOp> gets, byte[] body, Map<String, Stored> found) {
        try {
            results(body).forEach(pair -> found.put(pair.path("Key").asText(), Stored.of(pair)));
        } catch (ConsulException e) {
            Set<String> missing = Rollback.of(e, gets).missing();
            List<KeyOp> rest =
                    gets.stream().filter(get -> !missing.contains(get.key())).toList();
            if (!rest.isEmpty()) {
                get(rest, body(rest), found);
            }
            return;
        }
        List<String> hidden = gets.stream()
                .map(KeyOp::key)
                .filter(key -> !found.containsKey(key))
                .toList();
        if (!hidden.isEmpty()) {
            throw Rollback.denied("read", hidden);
        }
    }

    private byte[] body(List<KeyOp> operations) {
        ObjectNode tenancy = consul.tenancyFields();
        return operations.stream()
                .map(operation -> new String(operation.json(tenancy), UTF_8))
                .collect(Collectors.joining(",", "[", "]"))
                .getBytes(UTF_8);
    }

    private Stream<JsonNode> results(byte[] body) {
        Endpoint txn = consul.at("txn");
        return txn.json(txn.send("PUT", Optional.of(body)))
                .path("Results")
                .valueStream()
                .map(result -> result.path("KV"));
    }

    /** Pulumi's strings cannot hold other bytes. Such a value is left alone unless the program changes it. */
    static void warnOfBinary(Map<String, Stored> keys) {
        List<String> binary = keys.entrySet().stream()
                .filter(key -> key.getValue().binary().isPresent())
                .map(Map.Entry::getKey)
                .toList();
        if (!binary.isEmpty()) {
            Operation.warn("the value of " + Words.some(binary)
                    + " is not UTF-8 text and is shown with replacement characters");
        }
    }
}
