package dev.purlin.consul.mesh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.PathName;
import dev.purlin.consul.client.Tenancy;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Ref;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.annotation.Rewritten;
import dev.purlin.kit.format.JsonObject;
import dev.purlin.kit.value.Json;
import java.util.Map;
import java.util.Optional;

@Doc("A config entry of any kind, with its body in Consul's own JSON.")
@ImportId({ConfigEntry.IMPORT_ID, Tenancy.PREFIX + ConfigEntry.IMPORT_ID})
record ConfigEntry(
        @Doc("The kind of entry, such as `proxy-defaults`.") @Key @Replaces @As(PathName.class)
        String kind,

        @Doc("The entry's name.") @AutoName @Key @Replaces @As(PathName.class)
        String name,

        @Doc("The other fields, as a JSON object. It is secret if it holds a private key.")
        @As(EntryJson.class)
        @Rewritten
        Optional<String> configJson,

        @Inline Tenancy tenancy)
        implements Checked {

    static final String IMPORT_ID = "<kind>/<name>";

    private static final Map<String, String> FIXED_NAMES = Map.of("proxy-defaults", "global", "mesh", "mesh");

    /** Reads the kind and the name, and any partition and namespace, from an import ID. */
    static <R extends Record> Ref<R> locate(Ref<R> given) {
        Ref<R> ref = Tenancy.locate(given, 2);
        String[] parts = ref.id().split("/", 2);
        if (parts.length != 2 || parts[0].isEmpty() || parts[1].isEmpty()) {
            throw new ProviderException("the ID must be " + IMPORT_ID + " or " + Tenancy.PREFIX + IMPORT_ID);
        }
        return ref.with("kind", parts[0]).with("name", parts[1]);
    }

    @Override
    public void check(Problems problems) {
        if (kind.isEmpty()) {
            problems.add("kind", "must not be empty");
        }
        if (!FIXED_NAMES.getOrDefault(kind, name).equals(name)) {
            problems.add("name", "must be " + FIXED_NAMES.get(kind) + " for this kind");
        }
        Map<String, String> own = Map.of(
                "kind",
                kind,
                "name",
                name,
                "namespace",
                tenancy.namespace().orElse("default"),
                "partition",
                tenancy.partition().orElse("default"));
        ObjectNode body = JsonObject.parse(configJson.orElse(""));
        if (!kind.isEmpty()) {
            EntryFields.check(kind, body, problems);
        }
        EntryJson.nullElement(body)
                .ifPresent(place -> problems.add(
                        "configJson",
                        "has a null at " + place + ", which can crash Consul's servers; leave that element out"));
        body.properties().forEach(field -> {
            String property = EntryJson.fold(field.getKey());
            String value = field.getValue().asText();
            if (!value.isEmpty() && !own.getOrDefault(property, value).equals(value)) {
                problems.warn(
                        "configJson",
                        "has a " + field.getKey() + " that is ignored; set the property " + property,
                        property);
            }
        });
    }

    String id() {
        return kind + "-" + name;
    }

    ObjectNode body() {
        return EntryJson.declarable(JsonObject.parse(configJson.orElse("")));
    }

    ConfigEntry withBodyOf(JsonNode live) {
        return new ConfigEntry(kind, name, Optional.of(Json.text(EntryJson.declarable(live))), tenancy);
    }

    StoredEntry in(Consul consul) {
        // The exports of a partition are named after it and live in it.
        Optional<String> partition = kind.equals("exported-services") ? Optional.of(name) : tenancy.partition();
        return new StoredEntry(consul.in(new Tenancy(tenancy.namespace(), partition)), kind, name);
    }
}
