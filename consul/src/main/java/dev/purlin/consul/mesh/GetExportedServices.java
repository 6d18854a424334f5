package dev.purlin.consul.mesh;

import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Tenancy;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.shape.Records;

@Doc("Reads exported services from Consul's v2 resource API.")
record GetExportedServices(
        @Doc(ExportedServices.KIND)
        @OneOf({ExportedServices.NAMED, ExportedServices.OF_NAMESPACE, ExportedServices.OF_PARTITION})
        String kind,

        @Doc("The entry's name.") String name,
        @Inline Tenancy tenancy,
        @Inline Exports exports) {

    record Result(
            @Doc("The unique ID that Consul gave the entry.")
            String id,

            @Inline Exports exports) {}

    static Result find(Consul consul, GetExportedServices query) {
        ExportedServices entry = Records.convert(query, ExportedServices.class);
        return entry.at(consul)
                .find()
                .map(live -> new Result(live.at("/id/uid").asText(), Exports.of(live.path("data"))))
                .orElseThrow(() ->
                        new ProviderException(entry + " does not exist, or this is not " + ExportedServices.NEEDS));
    }
}
