package dev.purlin.consul.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.shape.Type;
import java.util.stream.Stream;

/** Finds what a server's object says that its record has no property for. */
final class UnknownFields {
    private UnknownFields() {}

    /** Their names, at any depth. */
    static Stream<String> in(Type type, JsonNode json) {
        if (!(type.innermost() instanceof Type.Block block)) {
            return Stream.empty();
        }
        if (json.isArray()) {
            return json.valueStream().flatMap(element -> in(block, element));
        }
        return json.propertyStream()
                .filter(own -> Codec.isUsed(own.getValue()) && !isFilledIn(own.getKey(), own.getValue()))
                .flatMap(own -> block.shape().fields().stream()
                        .filter(field -> Codec.names(field).get(0).equals(own.getKey()))
                        .findFirst()
                        .map(field -> in(field.type(), own.getValue()))
                        .orElseGet(() -> Stream.of(own.getKey())));
    }

    private static boolean isFilledIn(String name, JsonNode value) {
        return (name.equals("Namespace") || name.equals("Partition"))
                && value.asText().equals("default");
    }
}
