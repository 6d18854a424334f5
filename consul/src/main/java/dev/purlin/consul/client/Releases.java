package dev.purlin.consul.client;

import dev.purlin.kit.Lack;
import dev.purlin.kit.Look;
import dev.purlin.kit.Need;
import dev.purlin.kit.properties.Meaning;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.PropertyPath;
import dev.purlin.kit.value.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds the {@link Needs} of a record against the version that the agent reports. */
public final class Releases {
    private static final Pattern NUMBER = Pattern.compile("\\d+(\\.\\d+)+");

    private record Release(Consul consul, String property, String needed) implements Need {
        @Override
        public Optional<Lack> lack(Look look) {
            String running = consul.agent().at("/Config/Version").asText();
            boolean older = number(running).length > 0 && Arrays.compare(number(running), number(needed)) < 0;
            if (!older && (!needed.contains("Enterprise") || consul.offers("namespaces"))) {
                return Optional.empty();
            }
            return Optional.of(Lack.of(Lacking.sentence("", needed).strip() + ", and this is "
                    + (older ? "Consul " + running : "the community edition")));
        }

        @Override
        public boolean isRefusedAtOnce() {
            return true;
        }
    }

    private Releases() {}

    /** {@code needed} is written as in {@link Needs}. */
    public static Need of(Consul consul, String property, String needed) {
        return new Release(consul, property, needed);
    }

    static List<Need> neededBy(Consul consul, Record resource) {
        Stream<Need> whole = Stream.ofNullable(resource.getClass().getAnnotation(Needs.class))
                .map(needs -> of(consul, "", needs.value()));
        Shape shape = Shape.of(resource.getClass());
        boolean any = shape.fields().stream().anyMatch(field -> field.holds(inner -> inner.has(Needs.class)));
        return Stream.concat(
                        whole,
                        any ? in(consul, shape.type(), Records.toValue(resource), PropertyPath.ROOT) : Stream.empty())
                .toList();
    }

    private static Stream<Need> in(Consul consul, Type type, Value value, PropertyPath path) {
        if (type instanceof Type.Many many) {
            return IntStream.range(0, value.items().size())
                    .boxed()
                    .flatMap(i -> in(consul, many.element(), value.get(i), path.at(i)));
        }
        if (!(type instanceof Type.Block block)) {
            return Stream.empty();
        }
        return block.shape().fields().stream()
                .filter(field -> isUsed(field, value.get(field.name())))
                .flatMap(field -> Stream.concat(
                        field
                                .find(Needs.class)
                                .map(needs -> of(consul, path.at(field.name()).toString(), needs.value()))
                                .stream(),
                        in(consul, field.type(), value.get(field.name()), path.at(field.name()))));
    }

    /** What only names the default is not sent. */
    private static boolean isUsed(Field field, Value value) {
        return !Meaning.isUnset(field, value)
                && !Meaning.same(field, value, field.fallback())
                && !value.text().equals("default");
    }

    private static int[] number(String text) {
        return NUMBER.matcher(text)
                .results()
                .limit(1)
                .flatMap(found -> Stream.of(found.group().split("\\.", -1)))
                .mapToInt(Integer::parseInt)
                .toArray();
    }
}
