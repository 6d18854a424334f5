package dev.purlin.consul.client;

import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.shape.Type;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a server's refusal against the {@link Needs} of the record that the request was about. */
final class Lacking {
    private static final Pattern REFUSED_KEY = Pattern.compile("(?:unknown field|invalid config key) \"([^\"]+)\"");

    private record Feature(String property, String key, Needs needs) {}

    private Lacking() {}

    /** What the server lacks, if the record can tell. */
    static Optional<String> in(Class<?> record, String method, ConsulException refusal) {
        boolean unsupported = refusal.kind() == ConsulException.Kind.UNSUPPORTED;
        if (!unsupported && !isUnknownPath(method, refusal)) {
            return Optional.empty();
        }
        List<Feature> features = features(Shape.of(record), "", "").toList();
        String properties = REFUSED_KEY
                .matcher(refusal.body())
                .results()
                .flatMap(key -> named(features, key.group(1).replaceAll("\\[[^]]*]", "")).stream())
                .map(feature -> sentence(feature.property(), feature.needs().value()))
                .distinct()
                .collect(Collectors.joining("; "));
        return properties.isEmpty()
                ? Optional.ofNullable(record.getAnnotation(Needs.class))
                        .map(needs -> sentence("this resource", needs.value()))
                : Optional.of(properties);
    }

    /** Older servers answer an unknown path with an empty 404, which only for a write cannot mean a missing object. */
    private static boolean isUnknownPath(String method, ConsulException refusal) {
        return refusal.kind() == ConsulException.Kind.NOT_FOUND
                && (refusal.body().contains("Invalid URL path")
                        || (refusal.body().isBlank() && !method.equals("GET")));
    }

    /** Config entries are refused with a field's whole path, and other objects with its name alone. */
    private static Optional<Feature> named(List<Feature> features, String key) {
        return features.stream()
                .filter(feature -> feature.key().equals("." + key))
                .findFirst()
                .or(() -> features.stream()
                        .filter(feature -> (feature.key() + ".").contains("." + key + "."))
                        .findFirst());
    }

    private static Stream<Feature> features(Shape shape, String parent, String parentKey) {
        return shape.fields().stream().flatMap(field -> {
            String property = parent + field.name();
            String key = parentKey + "." + String.join(".", Codec.names(field));
            return Stream.concat(
                    field.find(Needs.class).map(needs -> new Feature(property, key, needs)).stream(),
                    field.type().innermost() instanceof Type.Block block
                            ? features(block.shape(), property + ".", key)
                            : Stream.empty());
        });
    }

    static String sentence(String subject, String needed) {
        return subject + " needs " + needed + (needed.matches(".*\\d") ? " or later" : "");
    }
}
