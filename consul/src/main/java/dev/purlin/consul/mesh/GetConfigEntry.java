package dev.purlin.consul.mesh;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Tenancy;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.format.JsonObject;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Json;

@Doc("Reads a config entry of any kind.")
record GetConfigEntry(
        @Doc("The kind of entry.") String kind,
        @Doc("The entry's name.") String name,
        @Inline Tenancy tenancy) {

    record Result(
            @Doc("The kind and the name, with a slash between them.")
            String id,

            @Doc("The other fields, as a JSON object.") @As(EntryJson.class)
            String configJson) {}

    static Result find(Consul consul, GetConfigEntry query) {
        StoredEntry entry = Records.convert(query, ConfigEntry.class).in(consul);
        JsonNode live = entry.lookUp().orElseThrow(() -> new ProviderException(entry + " does not exist"));
        return new Result(
                query.kind() + "/" + query.name(), Json.text(JsonObject.sorted(EntryJson.withoutEnvelope(live))));
    }
}
