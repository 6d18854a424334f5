package dev.purlin.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.provider.Provider;
import dev.purlin.kit.schema.Schema;
import dev.purlin.kit.value.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Holds our schema against a published one. Type names count, since typed SDKs put them in programs. */
public final class Contract {
    private final JsonNode theirs;
    private final JsonNode ours;

    public Contract(Provider<?, ?> provider, String sharedFile) {
        try {
            theirs = Json.parse(Files.readAllBytes(Tools.shared(sharedFile)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        ours = Schema.of(provider);
    }

    /** Published resources and functions that we do not list. */
    public List<String> missing() {
        return Stream.of("resources", "functions")
                .flatMap(kind -> names(theirs.path(kind)).stream()
                        .filter(token -> !ours.path(kind).has(token)))
                .toList();
    }

    /** Where a setting, resource or function that we list would not serve a program written for the published one. */
    public List<String> differences() {
        var found = new TreeSet<String>();
        compare("config", theirs.path("config"), ours.path("config"), "variables", "required", found);
        for (String token : names(theirs.path("types"))) {
            if (token.contains("/Provider")) {
                compareType(token, found);
            }
        }
        for (String token : shared("resources")) {
            JsonNode published = theirs.path("resources").path(token);
            JsonNode own = ours.path("resources").path(token);
            compare(token + " input", published, own, "inputProperties", "requiredInputs", found);
            compare(token + " output", published, own, "properties", "required", found);
        }
        for (String token : shared("functions")) {
            for (String side : List.of("inputs", "outputs")) {
                JsonNode own = ours.path("functions").path(token).path(side);
                compare(
                        token + " " + side,
                        theirs.path("functions").path(token).path(side),
                        own,
                        "properties",
                        "required",
                        found);
            }
        }
        return List.copyOf(found);
    }

    /** Resources, functions and properties of a provider that have no description. */
    public static List<String> undocumented(Provider<?, ?> provider) {
        JsonNode schema = Schema.of(provider);
        var found = new TreeSet<String>();
        for (String kind : List.of("resources", "functions", "types")) {
            schema.path(kind).properties().forEach(entry -> {
                JsonNode node = entry.getValue();
                if (!kind.equals("types") && !node.has("description")) {
                    found.add(entry.getKey());
                }
                Stream.of(node, node.path("outputs"))
                        .flatMap(object -> object.path("properties").propertyStream())
                        .filter(property -> !property.getValue().has("description"))
                        .forEach(property -> found.add(entry.getKey() + " " + property.getKey()));
            });
        }
        return List.copyOf(found);
    }

    private void compare(
            String where, JsonNode published, JsonNode own, String key, String requiredKey, Set<String> found) {
        for (String name : names(published.path(key))) {
            JsonNode wanted = published.path(key).path(name);
            JsonNode actual = own.path(key).path(name);
            if (actual.isMissingNode()) {
                found.add(where + " " + name + " is missing");
            } else if (!type(wanted).equals(type(actual))) {
                found.add(where + " " + name + " is " + type(actual) + ", not " + type(wanted));
            } else {
                if (wanted.path("secret").asBoolean() && !actual.path("secret").asBoolean()) {
                    found.add(where + " " + name + " is not secret");
                }
                wanted.findValuesAsText("$ref").stream()
                        .filter(ref -> ref.startsWith("#/types/"))
                        .forEach(ref -> compareType(token(ref), found));
            }
        }
        for (String name : names(own.path(key))) {
            boolean wanted = lists(published.path(requiredKey), name);
            // A type named after a function is part of its result.
            boolean isNewOutput = !published.path(key).has(name) && where.matches(".*(output.*|:get\\w+)");
            if (wanted != lists(own.path(requiredKey), name) && !isNewOutput) {
                found.add(where + " " + name + (wanted ? " should be required" : " should be optional"));
            }
        }
    }

    private void compareType(String token, Set<String> found) {
        compare(
                token,
                theirs.path("types").path(token),
                ours.path("types").path(token),
                "properties",
                "required",
                found);
    }

    private static String type(JsonNode property) {
        if (property.has("$ref")) {
            return token(property.path("$ref").asText());
        }
        JsonNode inner = property.has("items") ? property.path("items") : property.path("additionalProperties");
        return property.path("type").asText() + (inner.isMissingNode() ? "" : "<" + type(inner) + ">");
    }

    private static String token(String ref) {
        return ref.replace("#/types/", "").replace("%2F", "/");
    }

    private List<String> shared(String kind) {
        return names(theirs.path(kind)).stream().filter(ours.path(kind)::has).toList();
    }

    private static boolean lists(JsonNode array, String name) {
        return array.valueStream().anyMatch(item -> item.asText().equals(name));
    }

    private static List<String> names(JsonNode object) {
        return object.propertyStream().map(Map.Entry::getKey).toList();
    }
}
