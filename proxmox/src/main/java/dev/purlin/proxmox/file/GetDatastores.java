package dev.purlin.proxmox.file;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Required;
import dev.purlin.kit.annotation.Unlisted;
import dev.purlin.kit.shape.Records;
import dev.purlin.proxmox.client.Codec;
import dev.purlin.proxmox.client.Endpoint;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Params;
import dev.purlin.proxmox.client.Proxmox;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

@Doc("Lists the datastores of a node, with their free space.")
record GetDatastores(
        @Doc("The node to ask.") String nodeName,
        @Doc("Narrows the list down.") Optional<Filters> filters,
        @Doc("Not an input; the result takes its place.") List<Status> datastores) {

    record Filters(
            @Doc("Only datastores that take one of these types of content.") @Param("content")
            Set<String> contentTypes,

            @Doc("Only this datastore.") @Param("storage") Optional<String> id,

            @Doc("Only shared datastores that this other node can use too.")
            Optional<String> target) {}

    record Status(
            @Doc("The datastore's ID.") @Param("storage") String id,
            @Doc("The node that was asked.") String nodeName,
            @Doc("The type, such as `dir` or `lvmthin`.") String type,

            @Doc("The types of content that it takes.") @Param("content") @Required
            List<String> contentTypes,

            @Doc("Whether the node can reach it now.") Optional<Boolean> active,
            @Doc("Whether it is enabled on the node.") Optional<Boolean> enabled,
            @Doc("Whether all nodes see the same content.") Optional<Boolean> shared,
            @Doc("The free bytes.") @Param("avail") Optional<Long> spaceAvailable,
            @Doc("The size in bytes.") @Param("total") Optional<Long> spaceTotal,
            @Doc("The used bytes.") @Param("used") Optional<Long> spaceUsed,

            @Doc("The used share, from 0 to 1.") @Param("used_fraction")
            Optional<Double> spaceUsedFraction) {}

    /** Version 5 had one list for each property. */
    record Result(
            @Doc("The node's name with `_datastores`.") String id,
            @Doc("The datastores, sorted by ID.") Optional<List<Status>> datastores,
            @Unlisted List<String> datastoreIds,
            @Unlisted List<String> types,
            @Unlisted List<List<String>> contentTypes,
            @Unlisted List<Boolean> actives,
            @Unlisted List<Boolean> enableds,
            @Unlisted List<Boolean> shareds,
            @Unlisted List<Long> spaceAvailables,
            @Unlisted List<Long> spaceTotals,
            @Unlisted List<Long> spaceUseds) {}

    static Result find(Proxmox proxmox, GetDatastores query) {
        Params filters = query.filters.map(Codec::encode).orElse(Params.none());
        List<Status> all =
                Endpoint.unlessMissing(() ->
                                proxmox.at("nodes/{}/storage", query.nodeName).send("GET", filters))
                        .stream()
                        .flatMap(JsonNode::valueStream)
                        .map(json -> Records.with(Codec.decode(json, Status.class), "nodeName", query.nodeName))
                        .sorted(Comparator.comparing(Status::id))
                        .toList();
        return new Result(
                query.nodeName + "_datastores",
                Optional.of(all),
                each(all, Status::id),
                each(all, Status::type),
                each(all, Status::contentTypes),
                each(all, one -> one.active.orElse(false)),
                each(all, one -> one.enabled.orElse(false)),
                each(all, one -> one.shared.orElse(false)),
                each(all, one -> one.spaceAvailable.orElse(0L)),
                each(all, one -> one.spaceTotal.orElse(0L)),
                each(all, one -> one.spaceUsed.orElse(0L)));
    }

    private static <T> List<T> each(List<Status> all, Function<Status, T> property) {
        return all.stream().map(property).toList();
    }
}
