package dev.purlin.consul.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Codec;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.ConsulException;
import dev.purlin.consul.client.Endpoint;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.value.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Operations on one node, its services and its checks, which Consul applies together. */
final class Transaction {
    private static final int MOST_OPERATIONS = 64;

    private final Consul consul;
    private final String node;

    private final List<ObjectNode> operations = new ArrayList<>();
    private final List<ObjectNode> registrations = new ArrayList<>();

    Transaction(Consul consul, String node) {
        this.consul = consul;
        this.node = node;
    }

    /**
     * Reads one object. The catalog's own endpoints answer alike for what is absent and what is hidden from the token;
     * a transaction fails for the first and leaves out the second.
     */
    Optional<JsonNode> get(Part part, ObjectNode key, String description) {
        JsonNode results;
        try {
            results = consul.at("txn")
                    .put(Json.array().add(operation(part, "get", key)))
                    .path("Results");
        } catch (ConsulException e) {
            if (reasons(e).endsWith("doesn't exist")) {
                return Optional.empty();
            }
            throw refusal(e);
        }
        if (results.isEmpty()) {
            throw new ProviderException("the token may not read " + description + "; it needs "
                    + part.field.toLowerCase(Locale.ROOT) + ":read");
        }
        return Optional.of(results.path(0).path(part.field));
    }

    /** Stores an object, provided that it still has the {@code ModifyIndex} in it or, without one, does not exist. */
    void put(Part part, ObjectNode object) {
        if (part.fitsTransaction(object)) {
            operations.add(operation(part, "cas", object));
            return;
        }
        ObjectNode registration =
                consul.tenancyFields().put("Datacenter", consul.datacenter()).put("Node", node);
        if (part == Part.NODE) {
            registration.setAll(object.deepCopy()
                    .remove(List.of("Meta", "CreateIndex", "ModifyIndex"))
                    .removeIf(value -> !Codec.isUsed(value)));
            registration.set("NodeMeta", object.get("Meta"));
        } else {
            registration.put("SkipNodeUpdate", true).set(part.field, object);
        }
        registrations.add(registration);
    }

    void delete(Part part, JsonNode live) {
        operations.add(operation(part, "delete-cas", live.deepCopy()));
    }

    /** Fails as stale if something changed since it was read. The callback runs whenever a part has been applied. */
    void commit(Runnable applied) {
        for (int from = 0; from < operations.size(); from += MOST_OPERATIONS) {
            send(operations.subList(from, Math.min(operations.size(), from + MOST_OPERATIONS)));
            applied.run();
        }
        for (ObjectNode registration : registrations) {
            consul.at("catalog/register").sendOnce("PUT", Optional.of(Json.bytes(registration)));
            applied.run();
        }
    }

    private void send(List<ObjectNode> batch) {
        Endpoint endpoint = consul.at("txn");
        JsonNode results;
        try {
            results = endpoint.json(endpoint.sendOnce(
                            "PUT", Optional.of(Json.bytes(Json.array().addAll(batch)))))
                    .path("Results");
        } catch (ConsulException e) {
            if (reasons(e).contains("index is stale")) {
                throw ConsulException.stale("what is registered on node " + node
                        + " keeps changing, or a check's ID is taken by a service that the token cannot read");
            }
            throw refusal(e);
        }
        // Consul 1.7 answers a service that it cannot store with a success that lacks the result.
        long sent = batch.stream()
                .filter(one -> one.at("/Service/Verb").asText().equals("cas"))
                .count();
        if (results.valueStream().filter(result -> result.has("Service")).count() < sent) {
            throw new ProviderException(
                    "Consul did not store the service and gave no reason; check that node " + node + " still exists");
        }
    }

    private ObjectNode operation(Part part, String verb, ObjectNode object) {
        ObjectNode placed = consul.tenancyFields();
        placed.setAll(part.forTransaction(object));
        ObjectNode operation = Json.object();
        ObjectNode body = operation.putObject(part.field).put("Verb", verb);
        if (part == Part.NODE) {
            placed.remove("Namespace");
        }
        (part == Part.SERVICE ? body : placed).put("Node", node);
        body.set(part.field, placed);
        return operation;
    }

    private static String reasons(ConsulException e) {
        return e.kind() == ConsulException.Kind.ROLLED_BACK
                ? Json.parse(e.body()).findValuesAsText("What").stream()
                        .distinct()
                        .collect(Collectors.joining("; "))
                : "";
    }

    private ProviderException refusal(ConsulException e) {
        String reasons = reasons(e);
        String mend = reasons.contains("Permission denied")
                ? "; a node needs node:write, and a service and its checks need service:write"
                : "";
        return reasons.isEmpty()
                ? e
                : new ProviderException("Consul refused the request for node " + node + ": " + reasons + mend, e);
    }
}
