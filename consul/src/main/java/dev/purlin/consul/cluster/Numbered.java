package dev.purlin.consul.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.ConsulException;
import dev.purlin.consul.client.Endpoint;
import dev.purlin.kit.Existing;
import dev.purlin.kit.Update;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** A collection whose objects get their IDs from Consul and are read as a list of one. */
record Numbered(Consul consul, String path) {
    /** Creates an object. After a lost reply, one that is alike and was not there before is taken to be it. */
    String create(ObjectNode body, String... alikeAt) {
        Predicate<JsonNode> alike = other -> Arrays.stream(alikeAt)
                .allMatch(pointer ->
                        other.at(pointer).asText().equals(body.at(pointer).asText()));
        Endpoint all = consul.at(path);
        List<String> before = all.get().findValuesAsText("ID");
        return all.create(
                        "POST",
                        body,
                        () -> all.get()
                                .valueStream()
                                .filter(alike.and(other ->
                                        !before.contains(other.path("ID").asText())))
                                .findFirst())
                .path("ID")
                .asText();
    }

    /** The object that has this value in a field which must be unique. */
    Optional<Existing> existing(String field, String value, String what) {
        return consul.at(path)
                .get()
                .valueStream()
                .filter(other -> !value.isEmpty() && other.path(field).asText().equalsIgnoreCase(value))
                .findFirst()
                .map(other -> Existing.refused(
                        what + " already exists",
                        "import it by the ID " + other.path("ID").asText()));
    }

    Optional<JsonNode> find(String id) {
        return consul.at(path, id).find().flatMap(found -> found.valueStream().findFirst());
    }

    /** Overwrites an object with what the change makes of it, if that is anything. */
    void edit(Update<?> update, Function<JsonNode, Optional<ObjectNode>> change) {
        String id = update.ref().id();
        consul.at(path, id).rewrite(() -> change.apply(find(id).orElseThrow(update::gone)));
    }

    /** Consul reports deleting what is absent as an internal error. */
    void delete(String id) {
        try {
            consul.at(path, id).delete();
        } catch (ConsulException e) {
            if (find(id).isPresent()) {
                throw e;
            }
        }
    }
}
