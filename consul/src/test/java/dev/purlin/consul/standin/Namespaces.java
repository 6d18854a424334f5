package dev.purlin.consul.standin;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.Relay;
import java.util.IdentityHashMap;

/** Namespaces and admin partitions. A deleted one lingers, marked, for a few reads, as while Consul empties it. */
public final class Namespaces {
    private static final int LINGERING_READS = 2;

    private final StandIn server;
    private final Acls acls;
    private final IdentityHashMap<ObjectNode, Integer> readsSinceDeletion = new IdentityHashMap<>();

    private Namespaces(StandIn server) {
        this.server = server;
        this.acls = new Acls(server);
        serve("namespace", new AclTable(server, "Name", Namespaces::partition));
        serve("partition", new AclTable(server, "Name", request -> "default"));
    }

    /** This installs {@link Acls} too, since namespaces link to policies and roles. */
    public static StandIn install(StandIn server) {
        return new Namespaces(server).server;
    }

    private void serve(String one, AclTable table) {
        table.in("default").put("default", Json.object().put("Name", "default"));
        String path = one + "/([^/]+)";
        String missing = StandIn.unsourced(one + " not found");
        server.on(
                "GET",
                one + "s",
                (request, none) ->
                        Relay.Answer.json(Json.array().addAll(table.in(request).values())));
        server.on("PUT", one, (request, none) -> write(table, request, table.body(request)));
        server.on(
                "PUT",
                path,
                (request, name) -> write(table, request, table.body(request).put("Name", name.get(0))));
        server.on("GET", path, (request, name) -> {
            ObjectNode object = table.get(request, name.get(0), missing);
            if (object.has("DeletedAt") && readsSinceDeletion.merge(object, 1, Integer::sum) == LINGERING_READS) {
                table.in(request).remove(name.get(0));
            }
            return Relay.Answer.json(linked(request, object, false));
        });
        server.on("DELETE", path, (request, name) -> {
            Acls.refuseIf(name.get(0).equals("default"), 400, StandIn.unsourced("Cannot delete the default " + one));
            table.get(request, name.get(0), missing).put("DeletedAt", "2030-01-01T00:00:00Z");
            return Relay.Answer.text(200, "");
        });
    }

    private Relay.Answer write(AclTable table, Relay.Asked request, ObjectNode object) {
        String name = object.path("Name").asText();
        Acls.refuseIf(
                !name.matches("[a-z0-9]([a-z0-9-]{0,62}[a-z0-9])?"),
                400,
                StandIn.unsourced("Invalid name: it must be a DNS label"));
        Acls.refuseIf(
                table.in(request).getOrDefault(name, object).has("DeletedAt"),
                500,
                StandIn.unsourced(name + " is marked for deletion"));
        return Relay.Answer.json(table.store(request, linked(request, object, true)));
    }

    private ObjectNode linked(Relay.Asked request, ObjectNode object, boolean writing) {
        acls.policies.resolve("policy", object.at("/ACLs/PolicyDefaults"), partition(request) + "/default", writing);
        acls.roles.resolve("role", object.at("/ACLs/RoleDefaults"), partition(request) + "/default", writing);
        return object;
    }

    private static String partition(Relay.Asked request) {
        return request.query("partition").orElse("default");
    }
}
