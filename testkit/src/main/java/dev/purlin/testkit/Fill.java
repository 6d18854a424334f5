package dev.purlin.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.properties.Meaning;
import dev.purlin.kit.properties.Secrecy;
import dev.purlin.kit.provider.Provider;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Proves that no input is dropped. It sets every input of a resource, nested ones too, to a value of its own, creates
 * the resource, and finds each value under its right name on the wire and unchanged after a refresh and an import.
 * Secret properties, and in every second create all inputs, must also stay out of the plain state and the messages.
 * The object then takes {@link AwkwardText}, and loses its optional properties one by one.
 *
 * <p>A path here has no indexes, as in {@code routes.match.pathPrefix}; {@code *.pathPrefix} matches at any depth.
 * Overrides and tables are {@link Props} keyed by such paths. A later rule wins over an earlier one.
 */
public final class Fill {
    private static final int FEWEST_SEEDS = 2;
    private static final int MOST_SEEDS = 12;

    private final String token;
    private final Shape shape;
    private final Supplier<Plugin> start;
    private final FillInputs inputs = new FillInputs();
    private final FillWire names;
    private final List<Value> variants = new ArrayList<>();
    private final FillRules<Boolean> unreadable = new FillRules<>();
    private final AwkwardText text = new AwkwardText();
    private final Removals removals = new Removals();
    private final Set<String> faults = new LinkedHashSet<>();
    private Function<Managed, JsonNode> wire = resource -> {
        throw new AssertionError("the test needs onWire");
    };
    private Function<Managed, String> importId = Managed::id;
    private boolean imports = true;
    private boolean separateRuns;

    /**
     * @param start a new run of the provider; called before each create and each import
     * @param convention a property's name on the wire, unless {@link #named} gives another
     */
    public Fill(Provider<?, ?> provider, String token, Supplier<Plugin> start, UnaryOperator<String> convention) {
        this.token = token;
        this.start = start;
        this.names = new FillWire(convention);
        this.shape = Plugin.shape(provider, token);
    }

    /** What the provider sent to create the resource. */
    public Fill onWire(Function<Managed, JsonNode> sent) {
        wire = sent;
        return this;
    }

    /**
     * Values to use instead of generated ones, as in {@code {protocol: 'http', '*.address': '10.0.0.{n}'}}, where
     * <code>{n}</code> counts from 1. A scalar given for a collection is used for its elements.
     */
    public Fill with(String overrides) {
        Props.of(overrides).fields().forEach(inputs.overrides::put);
        return this;
    }

    /** Overrides that hold for some creates alone; null leaves a property out. With variants, each create uses one. */
    public Fill variant(String overrides) {
        variants.add(Props.of(overrides));
        return this;
    }

    /** Properties that exclude each other and so take turns. Paths joined by a space take their turn together. */
    public Fill exclusive(String... alternatives) {
        inputs.exclusive(alternatives);
        return this;
    }

    /** Collections that get one element instead of two. */
    public Fill single(String... paths) {
        inputs.single.putAll(true, paths);
        return this;
    }

    /** Properties that this test cannot set, and why. Only a variant still sets them. */
    public Fill except(String reason, String... paths) {
        inputs.excused.putAll(reason, paths);
        return this;
    }

    /**
     * The exceptions to the convention: where each property lies in its parent's part of the wire, with dots between
     * steps. An empty name is the parent's part itself, and a leading slash starts from the top. For the elements of a
     * collection, <code>{#}</code> is the position, <code>{name}</code> the element's property (or a map's
     * <code>{key}</code>) and {@code *} any place: <code>Subsets.{name}</code>, <code>net{#}</code>,
     * {@code Policies.*.Name}.
     */
    public Fill named(String table) {
        Props.of(table).fields().forEach((path, name) -> names.exceptions.put(path, name.text()));
        return this;
    }

    /** A value that the wire spells in another way. Without this, true may be 1 and formats are compared by meaning. */
    public Fill sentAs(String path, UnaryOperator<String> spelling) {
        names.spellings.put(path, spelling);
        return this;
    }

    /** Properties that steer the provider and are not sent, and why. */
    public Fill unsent(String reason, String... paths) {
        names.unsent.putAll(reason, paths);
        return this;
    }

    /** Properties that an import cannot learn, besides those that the server never reports. */
    public Fill unreadable(String... paths) {
        unreadable.putAll(true, paths);
        return this;
    }

    /** Properties that take any text, besides comments, descriptions and their like. */
    public Fill freeText(String... paths) {
        text.free.putAll(true, paths);
        return this;
    }

    /** Optional properties that the server keeps when the program no longer declares them, and why. */
    public Fill staying(String reason, String... paths) {
        removals.staying.putAll(reason, paths);
        return this;
    }

    /** For a resource that promises to remove nothing from the server. */
    public Fill stayingAll(String reason) {
        return staying(reason, "*");
    }

    /** Deploys each edit in a run of its own, for a resource whose deletes spare what their run declares. */
    public Fill inSeparateRuns() {
        separateRuns = true;
        return this;
    }

    public Fill importedBy(Function<Managed, String> id) {
        importId = id;
        return this;
    }

    public Fill withoutImport() {
        imports = false;
        return this;
    }

    /** Runs a few seeds, and more while that fills further properties. Fails if some property was never filled. */
    public void verify() {
        List<Value> all = variants.isEmpty() ? List.of(Value.empty()) : variants;
        for (int seed = 0; seed < MOST_SEEDS; seed++) {
            for (Value variant : all) {
                Value declared = inputs.generate(shape, seed, variant);
                verify(seed % 2 == 0 ? declared : declared.map(Value::hide));
            }
            if (seed + 1 >= FEWEST_SEEDS && inputs.neverFilled(shape).isEmpty()) {
                break;
            }
        }
        assertThat(inputs.neverFilled(shape)).as("properties never filled").isEmpty();
        assertThat(String.join("\n", faults)).as("edits of %s", token).isEmpty();
        Proofs.note(Proofs.Kind.FILL, token);
    }

    private void verify(Value declared) {
        try (Plugin plugin = start.get()) {
            Managed resource = plugin.resource(token, LifecycleSuite.unique());
            try {
                resource.up(declared);
                var secrets = new Planted(Secrecy.declared(shape.type(), declared));
                secrets.areKeptBy(resource, plugin);
                JsonNode sent = wire.apply(resource);
                assertThat(names.missing(shape, declared, sent))
                        .as("values missing from the wire %s", sent)
                        .isEmpty();
                assertThat(resource.refresh()).as("exists").isTrue();
                assertThat(lost(declared, resource, false))
                        .as("after a refresh")
                        .isEmpty();
                secrets.areKeptBy(resource, plugin);
                if (imports) {
                    try (Plugin other = start.get()) {
                        Managed imported = other.importing(token, importId.apply(resource));
                        assertThat(lost(declared, imported, true))
                                .as("after an import")
                                .isEmpty();
                        // An import has no program to say what else is secret.
                        new Planted(Secrecy.declared(shape.type(), declared.plain())).areKeptBy(imported, other);
                    }
                }
                edit(resource, new Places(shape.type(), declared.plain()));
            } finally {
                if (resource.exists()) {
                    // The run that wrote an object may spare it.
                    try (Plugin later = start.get()) {
                        resource.in(later).destroy();
                    }
                }
            }
        } catch (Plugin.Failure e) {
            throw new AssertionError(e.getMessage() + "\nwith the inputs " + Json.of(declared), e);
        }
    }

    private void edit(Managed created, Places sound) {
        try (Plugin plugin = start.get()) {
            var trial = new Trial(plugin, created.in(plugin), Optional.of(start).filter(unused -> separateRuns));
            try {
                faults.addAll(text.faults(trial, sound));
                trial.resource().up(sound.value());
                faults.addAll(removals.faults(trial, sound));
            } finally {
                created.withState(trial.resource().state());
            }
        }
    }

    private List<String> lost(Value declared, Managed resource, boolean imported) {
        BiPredicate<Field, String> skipped = (field, path) -> imported && (field.isKept() || unreadable.has(path));
        return lost(
                shape.type(), "", declared.plain(), resource.state().outputs().plain(), skipped);
    }

    private static List<String> lost(
            Type type, String path, Value declared, Value read, BiPredicate<Field, String> skipped) {
        var lost = new ArrayList<String>();
        if (type instanceof Type.Block block) {
            declared.fields().forEach((name, value) -> {
                Field field = block.shape().field(name).orElseThrow();
                String inner = FillRules.join(path, name);
                if (!skipped.test(field, inner) && !(read.get(name).isNull() && Meaning.isUnset(field, value))) {
                    lost.addAll(lost(field.type(), inner, value, read.get(name), skipped));
                }
            });
        } else if (type instanceof Type.Dict dict) {
            declared.fields()
                    .forEach((key, value) -> lost.addAll(lost(dict.element(), path, value, read.get(key), skipped)));
        } else if (type instanceof Type.Many many
                && declared.items().size() == read.items().size()) {
            for (int i = 0; i < declared.items().size(); i++) {
                Value item = declared.get(i);
                List<Value> candidates = many.order() == Type.Order.SET ? read.items() : List.of(read.get(i));
                lost.addAll(FillWire.closest(
                        candidates.stream().map(candidate -> lost(many.element(), path, item, candidate, skipped))));
            }
        } else if (!Meaning.same(type, declared, read)) {
            lost.add(path + " was " + Json.of(declared) + " and came back as " + Json.of(read));
        }
        return lost;
    }
}
