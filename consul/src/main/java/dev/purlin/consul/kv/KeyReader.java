package dev.purlin.consul.kv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Maps;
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
import java.util.function.Predicate;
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

    /** The keys that no session holds, or that are expected. A lock belongs to whoever runs the session. */
    static Map<String, Stored> withoutLocks(Map<String, Stored> keys, Predicate<String> expected, boolean saying) {
        Set<String> held = Maps.filterEntries(keys, key -> key.getValue().held() && !expected.test(key.getKey()))
                .keySet();
        if (saying && !held.isEmpty()) {
            Operation.warn("left out " + Words.some(held) + ", which a session holds");
        }
        return held.isEmpty() ? keys : Maps.filterKeys(keys, key -> !held.contains(key));
    }

    /** What an adoption takes of the keys that pass the test. */
    Set<String> adoptable(Predicate<String> test) {
        return withoutLocks(Maps.filterKeys(tree("", List.of()), test::test), key -> false, true)
                .keySet();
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
}
