package dev.purlin.proxmox.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.Address;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.value.Value;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where one kind of section of a configuration file lives in the API. The record's {@code Key} properties identify it:
 * those named in the path, as in {@code cluster/sdn/vnets/{vnet}/subnets}, and then the last one, which is its name.
 * Its ID is those values with slashes between them.
 */
public final class Section<R extends Record> {
    /** Where a family of calls departs from the usual. */
    public enum Trait {
        /** Updates take a digest. */
        DIGEST,
        /** Updates have no {@code delete}; a blank value unsets. */
        BLANKS,
        /** {@code delete} is an array. */
        DELETE_ARRAY,
        /** A create is posted to the section's own URL. */
        CREATED_AT_NAME,
        /** Updates must name the type too. */
        TYPE_ON_UPDATE,
        /** A section is read by finding it in the list. */
        READ_FROM_LIST
    }

    private static final Pattern PLACE = Pattern.compile("\\{(\\w+)}");

    private final Class<R> record;
    private final String noun;
    private final String path;
    private final Set<Trait> traits;
    private final Params type;
    private final String since;

    private Section(Class<R> record, String noun, String path, Set<Trait> traits, Params type, String since) {
        this.record = record;
        this.noun = noun;
        this.path = path;
        this.traits = traits;
        this.type = type;
        this.since = since;
    }

    /** {@code noun} is what messages call it, and {@code path} is that of the list. */
    public static <R extends Record> Section<R> of(Class<R> record, String noun, String path, Trait... traits) {
        return new Section<>(record, noun, path, Set.of(traits), Params.none(), "");
    }

    /** One of several types that share the path. */
    public Section<R> typed(String type) {
        return typed("type", type);
    }

    public Section<R> typed(String parameter, String type) {
        return new Section<>(record, noun, path, traits, Params.of(parameter, type), since);
    }

    /** The release of Proxmox VE that brought it. */
    public Section<R> since(String release) {
        return new Section<>(record, noun, path, traits, type, release);
    }

    boolean existsOn(Proxmox proxmox) {
        String[] release = (since + ".0").split("\\.", -1);
        return since.isEmpty() || proxmox.isAtLeast(Integer.parseInt(release[0]), Integer.parseInt(release[1]));
    }

    /** The shared lifecycle, for {@code Registry.resource}. */
    public Sections<R> lifecycle(Proxmox proxmox) {
        return new Sections<>(proxmox, this);
    }

    /**
     * A function's result: the section that the arguments name, by its keys or as {@code id}. The result gets the keys
     * and {@code id} too, so it can be just an {@code id} beside the inlined record.
     */
    public <T extends Record> T get(Proxmox proxmox, Record arguments, Class<T> result) {
        Value given = Records.toValue(arguments);
        Value keys = given.with(nameProperty(), given.get(nameProperty()).or(given.get("id")));
        JsonNode json = find(proxmox, keys).orElseThrow(() -> new ProviderException("there is no " + describe(keys)));
        return bind(checked(json, keys), keys, result);
    }

    /** Every section of this type, sorted by name, each as {@link #get} would give it from the list's entry. */
    public <T extends Record> List<T> all(Proxmox proxmox, Class<T> item) {
        return entries(proxmox, Value.empty()).stream()
                .map(json -> bind(json, keysIn(json), item))
                .toList();
    }

    /** The list's entries of this type, sorted by name. {@code keys} fills the path. */
    public List<JsonNode> entries(Proxmox proxmox, Value keys) {
        return list(proxmox, keys)
                .get()
                .valueStream()
                .filter(this::isOfType)
                .sorted(Comparator.comparing(this::nameIn))
                .toList();
    }

    public String nameIn(JsonNode entry) {
        return entry.path(name().replyName()).asText();
    }

    public Endpoint list(Proxmox proxmox, Value keys) {
        return proxmox.at(
                        PLACE.matcher(path).replaceAll("{}"),
                        parents().stream().map(key -> keys.get(key).text()).toArray())
                .since(since);
    }

    public Endpoint item(Proxmox proxmox, Value keys) {
        return list(proxmox, keys).at(keys.get(nameProperty()).text());
    }

    /** The section of that name, whatever its type. */
    Optional<JsonNode> find(Proxmox proxmox, Value keys) {
        if (!has(Trait.READ_FROM_LIST)) {
            return item(proxmox, keys).find();
        }
        return list(proxmox, keys).find().stream()
                .flatMap(JsonNode::valueStream)
                .filter(entry -> nameIn(entry).equals(keys.get(nameProperty()).text()))
                .findFirst();
    }

    JsonNode checked(JsonNode json, Value keys) {
        if (!isOfType(json)) {
            String actual = json.path(type.names().iterator().next()).asText();
            throw new ProviderException(
                    describe(keys) + " is of type " + actual + "; use the resource or function for that type");
        }
        return json;
    }

    public boolean isOfType(JsonNode json) {
        return type.pairs().stream()
                .allMatch(
                        pair -> json.path(pair.getKey()).asText(pair.getValue()).equals(pair.getValue()));
    }

    <T extends Record> T bind(JsonNode json, Value keys, Class<T> as) {
        Value properties = Codec.properties(json, Shape.of(as));
        for (String key : keys()) {
            properties = properties.with(key, keys.get(key));
        }
        return Records.bind(as, properties.with("id", new Value.Str(id(keys))));
    }

    Value keysIn(JsonNode entry) {
        return Value.empty().with(nameProperty(), new Value.Str(nameIn(entry)));
    }

    String id(Value keys) {
        return keys().stream().map(key -> keys.get(key).text()).collect(Collectors.joining("/"));
    }

    /** Sections of all types that share a path share their names too. */
    Address address(Value keys) {
        return Address.of(path, id(keys));
    }

    String describe(Value keys) {
        return noun + " " + id(keys);
    }

    /** The properties that make up the ID, in its order. */
    List<String> keys() {
        return Stream.concat(parents().stream(), Stream.of(nameProperty())).toList();
    }

    List<String> parents() {
        return PLACE.matcher(path).results().map(place -> place.group(1)).toList();
    }

    /** The parameters that a create leaves out because its URL has them. */
    String[] inUrl() {
        List<String> properties = has(Trait.CREATED_AT_NAME) ? keys() : parents();
        return Wire.of(Shape.of(record)).stream()
                .filter(wire -> properties.contains(wire.field().name()))
                .map(Wire::name)
                .toArray(String[]::new);
    }

    String path() {
        return path;
    }

    Class<R> record() {
        return record;
    }

    Params type() {
        return type;
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    private String nameProperty() {
        return name().field().name();
    }

    private Wire name() {
        List<Field> keys = Shape.of(record).keys().stream()
                .filter(key -> !parents().contains(key.name()))
                .toList();
        Field name = keys.get(keys.size() - 1);
        return new Wire(name, name.find(Param.class));
    }
}
