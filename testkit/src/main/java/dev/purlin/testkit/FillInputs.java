package dev.purlin.testkit;

import static dev.purlin.kit.value.Value.Special.NULL;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Single;
import dev.purlin.kit.annotation.Unlisted;
import dev.purlin.kit.properties.Meaning;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.Value;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Generates the inputs of a {@link Fill}, and remembers which properties have had a value that is not their default. */
final class FillInputs {
    private static final String COUNTER = "{n}";

    final FillRules<Value> overrides = new FillRules<>();
    final FillRules<Boolean> single = new FillRules<>();
    final FillRules<String> excused = new FillRules<>();

    private final List<Turns> exclusions = new ArrayList<>();
    private final Set<String> filled = new HashSet<>();
    private final Map<String, Integer> counters = new HashMap<>();
    private FillRules<Value> variant = new FillRules<>();
    private Random random = new Random(0);
    private boolean everyFlag;
    private String unique = "";
    private int serial;

    /** Alternatives of which one is filled. The turn passes after each create that had a place for them. */
    private static final class Turns {
        final FillRules<Integer> alternatives = new FillRules<>();
        int count;
        int turn;
        boolean reached;
    }

    void exclusive(String... alternatives) {
        var turns = new Turns();
        for (String alternative : alternatives) {
            turns.alternatives.putAll(turns.count++, alternative.split(" ", -1));
        }
        exclusions.add(turns);
    }

    Value generate(Shape shape, int seed, Value variantOverrides) {
        variant = new FillRules<>();
        variantOverrides.fields().forEach(variant::put);
        random = new Random(seed);
        everyFlag = seed == 0;
        unique = LifecycleSuite.unique();
        serial = 1 + random.nextInt(8);
        Value inputs = block(shape, "");
        note(shape.type(), "", inputs);
        for (Turns turns : exclusions) {
            turns.turn = (turns.turn + (turns.reached ? 1 : 0)) % turns.count;
            turns.reached = false;
        }
        return inputs;
    }

    List<String> neverFilled(Shape shape) {
        return neverFilled(shape, "").toList();
    }

    private Stream<String> neverFilled(Shape shape, String parent) {
        return shape.fields().stream().filter(FillInputs::isOffered).flatMap(field -> {
            String path = FillRules.join(parent, field.name());
            if (excused.has(path)) {
                return Stream.empty();
            }
            return field.type().innermost() instanceof Type.Block block
                    ? neverFilled(block.shape(), path)
                    : Stream.of(path).filter(leaf -> !filled.contains(leaf));
        });
    }

    private static boolean isOffered(Field field) {
        return field.isInput() && !field.has(Unlisted.class);
    }

    private void note(Type type, String path, Value value) {
        if (type instanceof Type.Block block) {
            for (Field field : block.shape().fields()) {
                Value own = value.get(field.name());
                if (!own.isNull() && !Meaning.isUnset(field, own)) {
                    filled.add(FillRules.join(path, field.name()));
                    note(field.type(), FillRules.join(path, field.name()), own);
                }
            }
        } else if (type.innermost() instanceof Type.Block) {
            value.children().forEach(element -> note(elementOf(type), path, element));
        }
    }

    static Type elementOf(Type collection) {
        return collection instanceof Type.Many many ? many.element() : ((Type.Dict) collection).element();
    }

    private Value block(Shape shape, String parent) {
        return shape.build(field -> {
            String path = FillRules.join(parent, field.name());
            Optional<Value> given =
                    variant.find(path).or(() -> overrides.find(path).filter(unused -> !excused.has(path)));
            boolean wanted = given.map(value -> !value.isNull()).orElse(isOffered(field) && !excused.has(path));
            return wanted && hasTurn(path) ? value(field, field.type(), path, given) : NULL;
        });
    }

    private boolean hasTurn(String path) {
        boolean hasTurn = true;
        for (Turns turns : exclusions) {
            turns.reached |= turns.alternatives.has(path);
            hasTurn &= turns.alternatives.find(path).orElse(turns.turn) == turns.turn;
        }
        return hasTurn;
    }

    private Value value(Field field, Type type, String path, Optional<Value> given) {
        boolean collection = type instanceof Type.Many || type instanceof Type.Dict;
        if (given.isPresent() && !(collection && !given.get().text().isEmpty())) {
            return counted(given.get());
        }
        if (!collection) {
            return type instanceof Type.Block block ? block(block.shape(), path) : scalar(field, type, path);
        }
        boolean one = single.has(path)
                || field.has(Single.class)
                || given.filter(value -> !value.text().contains(COUNTER)).isPresent();
        List<Value> elements = Stream.generate(() -> value(field, elementOf(type), path, given))
                .limit(one ? 1 : 2)
                .distinct()
                .toList();
        if (type instanceof Type.Many) {
            return new Value.Arr(elements);
        }
        var entries = new LinkedHashMap<String, Value>();
        elements.forEach(element -> entries.put("key" + ++serial, element));
        return new Value.Obj(entries);
    }

    private Value counted(Value given) {
        return given.text().contains(COUNTER)
                ? new Value.Str(given.text().replace(COUNTER, Integer.toString(next(given.text()))))
                : given.map(this::counted);
    }

    private int next(String counter) {
        return counters.merge(counter, 1, Integer::sum);
    }

    private Value scalar(Field field, Type type, String path) {
        if (type == Type.Scalar.BOOLEAN) {
            // If all flags were always set, two that are swapped on the wire would pass.
            boolean set = everyFlag
                    || !filled.contains(path)
                    || random.nextBoolean()
                    || exclusions.stream().anyMatch(turns -> turns.alternatives.has(path));
            return new Value.Bool(set != field.fallback().equals(new Value.Bool(true)));
        }
        return candidates(field, type, path)
                .filter(value -> fits(type, value) && !Meaning.same(type, value, field.fallback()))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no value can be generated for " + path + "; give one"));
    }

    private Stream<Value> candidates(Field field, Type type, String path) {
        int n = ++serial;
        if (type instanceof Type.Scalar) {
            long max = Math.min(field.find(Range.class).map(Range::max).orElse(Long.MAX_VALUE), 1L << 53);
            long min = Math.min(
                    max, Math.max(1, field.find(Range.class).map(Range::min).orElse(1L)));
            return IntStream.of(n, n + 1).mapToObj(i -> new Value.Num((double) (min + i % (max - min + 1))));
        }
        List<String> allowed = field.find(OneOf.class).stream()
                .flatMap(oneOf -> Arrays.stream(oneOf.value()))
                .filter(text -> !text.isEmpty() && !text.equals(field.fallback().text()))
                .toList();
        if (!allowed.isEmpty()) {
            return Stream.of(new Value.Str(allowed.get(next(path) % allowed.size())));
        }
        int octet = 1 + n % 250;
        return Stream.of(
                        unique + "x" + n,
                        n + "s",
                        Integer.toString(n),
                        "{\"key" + n + "\":\"" + unique + "\"}",
                        Instant.ofEpochSecond(Instant.now().getEpochSecond() + 3600 + n)
                                .toString(),
                        "192.0.2." + octet,
                        "10." + octet + ".0.0/24",
                        "02:00:00:00:00:" + HexFormat.of().withUpperCase().toHexDigits((byte) octet),
                        n + "G",
                        UUID.nameUUIDFromBytes((unique + n).getBytes(UTF_8)).toString())
                .map(Value.Str::new);
    }

    private static boolean fits(Type type, Value value) {
        try {
            return !(type instanceof Type.Text text)
                    || text.format()
                            .map(format -> !format.canonical(value.text()).isEmpty())
                            .orElse(true);
        } catch (IllegalArgumentException notInFormat) {
            return false;
        }
    }
}
