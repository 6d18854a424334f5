package dev.purlin.simulator.hardware;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Call;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.Locks;
import dev.purlin.simulator.core.PropertyString;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.SectionRoutes;
import dev.purlin.simulator.core.Sections;
import dev.purlin.simulator.core.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One of the files in {@code mapping/}. Each section lists, by node, what its name stands for. */
final class Mappings {
    private static final String[] SEE = {"Mapping.Use", "Mapping.Modify", "Mapping.Audit"};
    private static final String ID = "id!:pve-configid";

    private static final Map<String, Type> FORMATS = Map.of(
            "folder",
            Type.format(
                    text -> text.matches("/[^;,=()].*"),
                    "Value does not look like a valid absolute path. These symbols are currently not allowed in path: ;,=()"));

    private final Sections file = new Sections("mapping '%s' not found");
    private final String kind;
    private final Schema entry;
    private final Function<JsonNode, Optional<String>> fault;
    private final SectionRoutes sections;

    Mappings(String kind, String entryKeys, String ownKeys, Function<JsonNode, Optional<String>> fault) {
        this.kind = kind;
        this.entry = Schema.of(entryKeys, FORMATS);
        this.fault = fault;
        this.sections = new SectionRoutes(file, ID)
                .keys(Schema.of("description:string(..4096) map!:[{" + entryKeys + "}] " + ownKeys, FORMATS))
                .duplicate(kind + " ID '%s' already defined")
                .onRead((call, id, mapping) -> mapping.put("type", kind))
                .missingAtUpdate(kind + " ID '%s' does not exist")
                .locked(lock(), kind.equals("dir") ? "%s directory mapping failed" : "%s hardware mapping failed")
                .onUpdate((call, id, mapping) -> {
                    // The handler checks an update as strictly as a create.
                    ApiError.failIf(!call.has("map"), "missing value for required option 'map'");
                    checkNodes(call);
                });
    }

    private String lock() {
        return "file-mapping_" + (kind.equals("dir") ? "directory" : kind) + "_cfg";
    }

    boolean has(String id) {
        return file.has(id);
    }

    Stream<ObjectNode> on(String node, String id) {
        return Stream.ofNullable(file.all().get(id))
                .flatMap(this::entries)
                .filter(entry -> entry.path("node").asText().equals(node));
    }

    Stream<String> faults(String node, String id) {
        return on(node, id).flatMap(entry -> fault.apply(entry).stream());
    }

    void register(Routes routes, Cluster cluster) {
        cluster.part(MappedDevices.class).add(kind, this);
        String all = "/mapping/" + kind;
        String one = all + "/{id}";
        routes.get("/cluster" + all).anyUser().takes("check-node:pve-node").returns(this::list);
        routes.post("/cluster" + all)
                .needs(all, "Mapping.Modify")
                .takes(sections.createSchema())
                .does(call -> {
                    checkNodes(call);
                    sections.create(call);
                });
        routes.get("/cluster" + one)
                .allows(call -> {
                    if (!call.can(one, SEE)) {
                        throw ApiError.forbidden("");
                    }
                })
                .takes(ID)
                .returns(call -> sections.read(call).without("id"));
        routes.put("/cluster" + one)
                .needs(one, "Mapping.Modify")
                .takes(needingMap(sections.updateSchema()))
                .does(sections::update);
        routes.delete("/cluster" + one)
                .needs(all, "Mapping.Modify")
                .takes(ID)
                .does(call -> ApiError.prefixed(
                        "delete " + kind + " mapping failed",
                        () -> call.cluster()
                                .part(Locks.class)
                                .cluster(lock(), () -> file.all().remove(call.text("id")))));
    }

    /** Only for USB does the schema of an update say that it needs the map. */
    private Schema needingMap(Schema update) {
        return kind.equals("usb")
                ? update.and(sections.createSchema().without((name, field) -> !name.equals("map")))
                : update;
    }

    private List<ObjectNode> list(Call call) {
        call.find("check-node").ifPresent(call.cluster()::reach);
        List<ObjectNode> visible = sections.list(call).stream()
                .filter(mapping ->
                        call.can("/mapping/" + kind + "/" + mapping.path("id").asText(), SEE))
                .toList();
        call.find("check-node")
                .ifPresent(node -> visible.forEach(
                        mapping -> mapping.set(kind.equals("usb") ? "errors" : "checks", checks(mapping, node))));
        return visible;
    }

    private JsonNode checks(JsonNode mapping, String node) {
        List<ObjectNode> own = entries(mapping)
                .filter(entry -> entry.path("node").asText().equals(node))
                .toList();
        if (own.isEmpty()) {
            return Json.of(List.of(Json.object("severity", "warning", "message", "No mapping for node " + node + ".")));
        }
        return Json.of(own.stream()
                .flatMap(entry -> fault.apply(entry).stream())
                .map(text -> Json.object("severity", "error", "message", "Invalid configuration: " + text + "\n")));
    }

    /** A node has one directory under each name, but may have several devices. Only the first node's must exist. */
    private void checkNodes(Call call) {
        if (!kind.equals("dir")) {
            return;
        }
        entries(call.options())
                .filter(entry -> entry.path("node").asText().equals(Cluster.NODES.get(0)))
                .flatMap(entry -> fault.apply(entry).stream())
                .findFirst()
                .ifPresent(text -> {
                    throw ApiError.failure(text);
                });
        entries(call.options())
                .collect(Collectors.groupingBy(entry -> entry.path("node").asText(), Collectors.counting()))
                .forEach((node, count) ->
                        ApiError.failIf(count > 1, "Node '" + node + "' is specified " + count + " times."));
    }

    private Stream<ObjectNode> entries(JsonNode mapping) {
        return mapping.path("map").valueStream().map(text -> PropertyString.parse(entry, text.asText()));
    }
}
