package dev.purlin.proxmox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.testkit.Props;
import java.util.LinkedHashMap;
import java.util.Map;

/** The API as another administrator uses it, with root's rights. Paths start with a slash; parameters are {@link Props}. */
public interface Outsider {
    /** Returns {@code data}, after waiting for any task. Throws if the call or the task fails. */
    JsonNode call(String method, String path, Map<String, String> parameters);

    default JsonNode call(String method, String path, String parameters) {
        var texts = new LinkedHashMap<String, String>();
        Props.json(parameters)
                .properties()
                .forEach(entry -> texts.put(entry.getKey(), entry.getValue().asText()));
        return call(method, path, texts);
    }

    default JsonNode get(String path) {
        return call("GET", path, Map.of());
    }

    default JsonNode post(String path, String parameters) {
        return call("POST", path, parameters);
    }

    default JsonNode put(String path, String parameters) {
        return call("PUT", path, parameters);
    }

    default void delete(String path) {
        call("DELETE", path, Map.of());
    }

    /** Asserts that the object at the path has these values, compared as text. */
    default void assertHolds(String path, String values) {
        JsonNode stored = get(path);
        Props.json(values)
                .properties()
                .forEach(entry -> assertThat(stored.path(entry.getKey()).asText())
                        .as("%s in %s", entry.getKey(), stored)
                        .isEqualTo(entry.getValue().asText()));
    }
}
