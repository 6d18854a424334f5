package dev.purlin.consul.mesh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.format.GoDuration;
import dev.purlin.kit.format.JsonObject;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Recognises a write of ours in what Consul made of it. When a reply is lost, the repeated write fails its guard, and
 * the entry that is then read must not be taken for an outside edit. A rewrite that is not known here reads as one.
 */
final class StoredForm {
    private StoredForm() {}

    static boolean isResultOf(JsonNode sent, JsonNode live) {
        return of(sent, live).equals(of(live, live));
    }

    private static JsonNode of(JsonNode entry, JsonNode live) {
        return of("", JsonObject.parse(new EntryJson().canonical(Json.text(entry))), live);
    }

    private static JsonNode of(String field, JsonNode value, JsonNode live) {
        if (value.isObject()) {
            ObjectNode fields = Json.object();
            value.propertyStream()
                    .filter(own -> !isFilledIn(own.getKey(), own.getValue().asText(), live))
                    .forEach(own -> fields.set(own.getKey(), of(own.getKey(), own.getValue(), live)));
            return fields;
        }
        if (value.isArray()) {
            Stream<JsonNode> items = value.valueStream().map(item -> of(field, item, live));
            return Json.array()
                    .addAll((field.equals("sources") ? items.sorted(Comparator.comparing(Json::text)) : items)
                            .toList());
        }
        return Json.of(new Value.Str(scalar(field, value)));
    }

    private static boolean isFilledIn(String field, String value, JsonNode live) {
        return switch (field) {
            case "namespace" -> value.equals(live.path("Namespace").asText("default"));
            case "partition" -> value.equals(live.path("Partition").asText("default"));
            case "type" -> value.equals("consul");
            default -> field.equals("precedence");
        };
    }

    private static String scalar(String field, JsonNode value) {
        try {
            return switch (field) {
                case "protocol", "method", "methods" -> value.asText().toLowerCase(Locale.ROOT);
                case "weight" -> Long.toString(ServiceSplitter.hundredths(value.asDouble()));
                case "connecttimeout",
                        "requesttimeout",
                        "idletimeout",
                        "interval",
                        "baseejectiontime",
                        "ttl",
                        "cacheduration",
                        "baseinterval",
                        "maxinterval" ->
                    Long.toString(GoDuration.parse(value.asText()).toNanos());
                default -> value.asText();
            };
        } catch (IllegalArgumentException inNanoseconds) {
            return value.asText();
        }
    }
}
