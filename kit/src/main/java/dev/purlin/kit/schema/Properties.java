package dev.purlin.kit.schema;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Secret;
import dev.purlin.kit.annotation.Unlisted;
import dev.purlin.kit.shape.Field;
import dev.purlin.kit.shape.Shape;
import dev.purlin.kit.shape.Type;
import dev.purlin.kit.value.Json;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;

/** Describes properties. A nested type is named after the place where it is used, as in the published SDKs. */
final class Properties {
    /** Which properties an object has, and which of them are required. */
    enum View {
        INPUT,
        OUTPUT,
        /** A block that is both input and output. */
        NESTED,
        RESULT,
        FILLED;

        boolean requires(Field field) {
            return switch (this) {
                case INPUT, NESTED -> field.role() == Field.Role.REQUIRED;
                case OUTPUT -> field.isAlwaysPresent();
                case RESULT -> field.isAlwaysReturned();
                case FILLED -> true;
            };
        }

        View inside(Field field) {
            return this == RESULT || this == FILLED ? this : field.isInput() ? NESTED : RESULT;
        }
    }

    /** The module and name that nested types start from. */
    record Owner(String module, String name) {
        static Owner of(String token) {
            return new Owner(token.substring(0, token.lastIndexOf('/')), token.substring(token.lastIndexOf(':') + 1));
        }

        Owner nested(Field field) {
            String word = field.type() instanceof Type.Many ? singular(field.name()) : field.name();
            String part = Character.toUpperCase(word.charAt(0)) + word.substring(1);
            return new Owner(module, name + part);
        }

        String token() {
            return module + "/" + name + ":" + name;
        }

        static String singular(String word) {
            if (word.endsWith("ies")) {
                return word.substring(0, word.length() - 3) + "y";
            }
            return word.replaceFirst("(?<=ss|ch|x|ias)es$|(?<!s)s$", "");
        }
    }

    private final ObjectNode types;

    Properties(ObjectNode types) {
        this.types = types;
    }

    static List<Field> listed(Shape shape) {
        return shape.fields().stream()
                .filter(field -> !field.has(Unlisted.class))
                .toList();
    }

    void addAll(ObjectNode object, String key, String requiredKey, Shape shape, Owner owner, View view) {
        ObjectNode properties = object.withObjectProperty(key);
        var required = new TreeSet<String>();
        object.path(requiredKey).forEach(name -> required.add(name.asText()));
        for (Field field : listed(shape)) {
            if (field.isInput() || view != View.INPUT) {
                properties.set(field.name(), property(field, owner.nested(field), view));
                if (view.requires(field)) {
                    required.add(field.name());
                }
            }
        }
        if (!required.isEmpty()) {
            required.forEach(object.putArray(requiredKey)::add);
        }
    }

    /** The property, with its block, if it has one, under the given name. */
    ObjectNode property(Field field, Owner typeName, View view) {
        ObjectNode property = type(field.type(), typeName, view.inside(field));
        boolean settable = field.isInput() && view != View.RESULT && view != View.FILLED;
        field.find(Doc.class)
                .ifPresent(doc -> property.put("description", doc.value() + (settable ? hints(field) : "")));
        field.find(Obsolete.class).ifPresent(obsolete -> property.put("deprecationMessage", obsolete.value()));
        if (field.has(Secret.class)) {
            property.put("secret", true);
        }
        if (field.replaces() && settable && view != View.OUTPUT) {
            property.put("willReplaceOnChanges", true);
        }
        return property;
    }

    private static String hints(Field field) {
        return field.find(OneOf.class)
                        .map(allowed -> " One of `" + String.join("`, `", allowed.value()) + "`.")
                        .orElse("")
                + field.find(Default.class)
                        .filter(fallback -> !fallback.value().isEmpty())
                        .map(fallback -> " Defaults to `" + fallback.value() + "`.")
                        .orElse("")
                + (field.has(AutoName.class) ? " Defaults to the resource's name with a random suffix." : "");
    }

    private ObjectNode type(Type type, Owner name, View view) {
        ObjectNode node = Json.object();
        if (type instanceof Type.Many many) {
            return node.put("type", "array").set("items", type(many.element(), name, view));
        }
        if (type instanceof Type.Dict dict) {
            return node.put("type", "object").set("additionalProperties", type(dict.element(), name, view));
        }
        if (type instanceof Type.Block block) {
            if (!types.has(name.token())) {
                ObjectNode object = types.putObject(name.token()).put("type", "object");
                addAll(object, "properties", "required", block.shape(), name, view);
                if (view == View.NESTED) {
                    // TypeScript has separate types for outputs. In the published ones, what the provider may fill in
                    // is not optional.
                    ArrayNode present = object.withArray(Languages.REQUIRED);
                    listed(block.shape()).stream()
                            .filter(field -> field.isAlwaysPresent()
                                    || field.has(Computed.class)
                                    || !field.isInput()
                                    || field.has(Default.class))
                            .map(Field::name)
                            .forEach(present::add);
                }
            }
            return node.put("$ref", "#/types/" + name.token());
        }
        return node.put(
                "type", type instanceof Type.Scalar scalar ? scalar.name().toLowerCase(Locale.ROOT) : "string");
    }
}
