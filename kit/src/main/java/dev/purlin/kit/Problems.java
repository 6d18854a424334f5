package dev.purlin.kit;

import dev.purlin.kit.value.PropertyPath;
import dev.purlin.kit.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Collects what is wrong with some inputs, so that the user sees all of it at once. A finding about a value that is
 * not known yet is dropped; the rule runs again when it is.
 */
public final class Problems {
    /** The text follows the property's name, as in "must not start with a slash". */
    public record Problem(PropertyPath path, String text) {
        @Override
        public String toString() {
            return (path + " " + text).strip();
        }
    }

    private final Value inputs;
    private final PropertyPath base;
    private final List<Problem> found;
    private final List<Problem> flagged;

    public Problems(Value inputs) {
        this(inputs, PropertyPath.ROOT, new ArrayList<>(), new ArrayList<>());
    }

    private Problems(Value inputs, PropertyPath base, List<Problem> found, List<Problem> flagged) {
        this.flagged = flagged;
        this.inputs = inputs;
        this.base = base;
        this.found = found;
    }

    /** The same collection, with paths that start further in. */
    public Problems at(PropertyPath path) {
        return new Problems(inputs, base.then(path), found, flagged);
    }

    /** Refuses the property at the path. Name the other properties that the rule read, so that it waits for them. */
    public void add(String path, String text, String... alsoRead) {
        add(PropertyPath.parse(path), text, alsoRead);
    }

    public void add(PropertyPath path, String text, String... alsoRead) {
        if (isKnown(path, alsoRead)) {
            addNow(path, text);
        }
    }

    /** Refuses the property whatever its unknown parts turn out to be. */
    public void addNow(PropertyPath path, String text) {
        found.add(new Problem(base.then(path).visibleIn(inputs), text));
    }

    public void warn(String path, String text, String... alsoRead) {
        PropertyPath parsed = PropertyPath.parse(path);
        if (isKnown(parsed, alsoRead)) {
            Operation.warn(new Problem(base.then(parsed).visibleIn(inputs), text).toString());
        }
    }

    /** Reports what the server would take, but cannot be meant. The setting {@code preflight} decides what becomes of it. */
    public void flag(String path, String text) {
        PropertyPath parsed = PropertyPath.parse(path);
        if (isKnown(parsed)) {
            flagged.add(new Problem(base.then(parsed).visibleIn(inputs), text));
        }
    }

    public List<Problem> flagged() {
        return List.copyOf(flagged);
    }

    public boolean isSecret(String path) {
        PropertyPath whole = base.then(PropertyPath.parse(path));
        return !whole.visibleIn(inputs).equals(whole) || whole.in(inputs).hasSecret();
    }

    /** The finding as the user reads it. */
    public Problem about(String path, String text) {
        return new Problem(base.then(PropertyPath.parse(path)).visibleIn(inputs), text);
    }

    /** Refuses more than one of these properties being set to something other than its empty value. */
    public void atMostOne(String... properties) {
        List<String> set = Arrays.stream(properties).filter(this::isSet).toList();
        if (set.size() > 1) {
            add(set.get(1), "cannot be combined with " + set.get(0) + "; remove one of them", properties);
        }
    }

    public void exactlyOne(String... properties) {
        atMostOne(properties);
        if (Arrays.stream(properties).noneMatch(this::isSet)) {
            add(properties[0], "is missing; set one of " + String.join(", ", properties), properties);
        }
    }

    /** Whether nothing at all is said of the property, which is less than an empty list or a default value. */
    public boolean isLeftOut(String path) {
        return base.then(PropertyPath.parse(path)).in(inputs).isNull();
    }

    public List<Problem> found() {
        return List.copyOf(found);
    }

    public void throwIfAny() {
        if (!found.isEmpty()) {
            throw new ProviderException(found.stream().map(Problem::toString).collect(Collectors.joining("\n")));
        }
    }

    private boolean isSet(String property) {
        Value value = base.at(property).in(inputs).open();
        return !value.children().isEmpty() || !(value.text().isEmpty() || value.equals(new Value.Bool(false)));
    }

    /** False in a preview while any of these properties waits for another resource. */
    public boolean isKnown(String path, String... others) {
        return isKnown(PropertyPath.parse(path), others);
    }

    private boolean isKnown(PropertyPath path, String... others) {
        return Stream.concat(Stream.of(path), Arrays.stream(others).map(PropertyPath::parse))
                .noneMatch(read -> base.then(read).in(inputs).hasUnknown());
    }
}
