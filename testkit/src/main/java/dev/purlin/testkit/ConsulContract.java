package dev.purlin.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.purlin.kit.value.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds request bodies against the types of Consul's own client, corrected by {@link ConsulContractErrata}. */
public final class ConsulContract {
    public static final String FILE = "contracts/consul-api-1.34.json";

    /** These take a key's value, a licence and protobuf's JSON, for which the client has no types. */
    private static final Pattern UNTYPED = Pattern.compile("(?s).*?(/v1/kv/.*|/v1/operator/license|/api/.*)");

    private static @Nullable ConsulContract loaded;

    /** A field, by its path in the body, that the type lacks or has with another type. */
    public record Fault(String path, boolean unknown) {
        @Override
        public String toString() {
            return path + (unknown ? " is unknown" : " has the wrong type");
        }
    }

    private final JsonNode description;

    private ConsulContract(JsonNode description) {
        this.description = description;
    }

    /** Empty where the description is not at hand; in CI that is a failure. */
    public static synchronized Optional<ConsulContract> find() {
        if (loaded == null) {
            loaded = Tools.findShared(FILE).map(ConsulContract::read).orElse(null);
        }
        return Optional.ofNullable(loaded);
    }

    private static ConsulContract read(Path file) {
        try {
            return new ConsulContract(ConsulContractErrata.apply(Json.parse(Files.readAllBytes(file))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public List<Fault> faults(Relay.Asked request) {
        if (request.body().isEmpty() || UNTYPED.matcher(request.path()).matches()) {
            return List.of();
        }
        String operation = request.method() + " "
                + request.path().substring(Math.max(0, request.path().indexOf("/v1/")));
        JsonNode body = request.json();
        boolean entry = operation.equals("PUT /v1/config");
        JsonNode type = entry
                ? description
                        .path("configEntryKinds")
                        .path(body.path("Kind").asText(body.path("kind").asText()))
                : description
                        .path("requestBodies")
                        .propertyStream()
                        .filter(known -> operation.matches(known.getKey().replaceAll("\\{\\w+}", "[^/]+")))
                        .map(Map.Entry::getValue)
                        .findFirst()
                        .orElse(MissingNode.getInstance());
        return type.isMissingNode()
                ? List.of(new Fault(entry ? "Kind" : "the operation", true))
                : faults("", type, body, entry).toList();
    }

    /** Go matches names in any case, and in a config entry also takes them with underscores. */
    private Stream<Fault> faults(String path, JsonNode type, JsonNode value, boolean entry) {
        if (value.isNull()) {
            return Stream.empty();
        }
        if (!fits(type, value)) {
            return Stream.of(new Fault(path, false));
        }
        if (type.has("list")) {
            return value.valueStream().flatMap(item -> faults(path, type.get("list"), item, entry));
        }
        if (!type.has("map") && !type.asText().startsWith("#")) {
            return Stream.empty();
        }
        return value.propertyStream().flatMap(field -> {
            String inner = FillRules.join(path, field.getKey());
            Optional<JsonNode> own = type.has("map")
                    ? Optional.of(type.get("map"))
                    : fieldOf(type, entry ? field.getKey().replace("_", "") : field.getKey());
            return own.map(known -> faults(inner, known, field.getValue(), entry))
                    .orElseGet(() -> Stream.of(new Fault(inner, true)));
        });
    }

    private Optional<JsonNode> fieldOf(JsonNode type, String name) {
        return description
                .path("types")
                .required(type.asText().substring(1))
                .propertyStream()
                .filter(field -> field.getKey().equalsIgnoreCase(name))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    private static boolean fits(JsonNode type, JsonNode value) {
        return switch (type.asText()) {
            case "any" -> true;
            case "string", "time", "base64" -> value.isTextual();
            case "duration" -> value.isTextual() || value.isIntegralNumber();
            case "integer" -> value.isIntegralNumber();
            case "number" -> value.isNumber();
            case "boolean" -> value.isBoolean();
            default -> type.has("list") ? value.isArray() : value.isObject();
        };
    }
}
