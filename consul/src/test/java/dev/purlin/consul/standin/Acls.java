package dev.purlin.consul.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.format.GoDuration;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** Policies, roles, tokens, auth methods and binding rules, in a primary datacenter. Permissions are not enforced. */
public final class Acls {
    static final String LINKS = "[{ID: 0, Name: 0}]";
    private static final String COMMON = "Description: 0, Namespace: 0, Partition: 0, ";
    private static final String GRANTS = "Hash: 0, Policies: " + LINKS + """
            , ServiceIdentities: [{ServiceName: 0, Datacenters: [0]}], NodeIdentities: [{NodeName: 0, Datacenter: 0}],
            TemplatedPolicies: [{TemplateName: 0, TemplateID: 0, TemplateVariables: {Name: 0}, Datacenters: [0]}]""";

    final AclTable policies;
    final AclTable roles;
    private final AclTable tokens;
    private final AclTable methods;
    private final AclTable rules;
    private final StandIn server;

    Acls(StandIn server) {
        this.server = server;
        policies = serve("policy", "policies", "ID", "ID: 0, Name: 0, Rules: 0, Datacenters: [0], Hash: 0");
        roles = serve("role", "roles", "ID", "ID: 0, Name: 0, " + GRANTS);
        tokens = serve(
                "token",
                "tokens",
                "AccessorID",
                "AccessorID: 0, SecretID: 0, Local: 0, AuthMethod: 0, ExpirationTime: 0, ExpirationTTL: 0, CreateTime: 0,"
                        + " Roles: " + LINKS + ", " + GRANTS);
        methods = serve(
                "auth-method",
                "auth-methods",
                "Name",
                "Name: 0, Type: 0, DisplayName: 0, MaxTokenTTL: 0, TokenLocality: 0, Config: 0,"
                        + " NamespaceRules: [{Selector: 0, BindNamespace: 0}]");
        rules = serve(
                "binding-rule",
                "binding-rules",
                "ID",
                "ID: 0, AuthMethod: 0, Selector: 0, BindType: 0, BindName: 0, BindVars: {Name: 0}");
        server.on(
                "GET",
                "acl/replication",
                (request, none) ->
                        Relay.Answer.json(Props.json("{Enabled: false, Running: false, SourceDatacenter: ''}")));
        serveByName("policy", policies);
        serveByName("role", roles);
    }

    public static StandIn install(StandIn server) {
        return new Acls(server).server;
    }

    private AclTable serve(String one, String many, String key, String fields) {
        var table = new AclTable(server, key, StandIn::tenancy, COMMON + fields);
        String missing = "Requested " + one + " does not exist: ACL not found";
        server.on(
                "GET",
                "acl/" + many,
                (request, none) -> Relay.Answer.json(Json.array()
                        .addAll(table.in(request).values().stream()
                                .map(object -> linked(request, object, false))
                                .toList())));
        server.on("PUT", "acl/" + one, (request, none) -> write(table, request, Json.object()));
        String path = "acl/" + one + "/([^/]+)";
        server.on(
                "GET",
                path,
                (request, id) -> Relay.Answer.json(linked(request, table.get(request, id.get(0), missing), false)));
        server.on("PUT", path, (request, id) -> write(table, request, table.get(request, id.get(0), missing)));
        server.on("DELETE", path, (request, id) -> {
            table.get(request, id.get(0), missing);
            table.in(request).remove(id.get(0));
            if (table == methods) {
                rules.in(request)
                        .values()
                        .removeIf(rule -> rule.path("AuthMethod").asText().equals(id.get(0)));
            }
            return Relay.Answer.json(Props.json("true"));
        });
        return table;
    }

    private void serveByName(String one, AclTable table) {
        server.on(
                "GET",
                "acl/" + one + "/name/([^/]+)",
                (request, name) -> table.in(request).values().stream()
                        .filter(object -> object.path("Name").asText().equals(name.get(0)))
                        .findFirst()
                        .map(object -> Relay.Answer.json(linked(request, object, false)))
                        .orElse(Relay.Answer.text(404, "Requested " + one + " does not exist: ACL not found")));
    }

    private Relay.Answer write(AclTable table, Relay.Asked request, ObjectNode old) {
        ObjectNode object = linked(request, table.body(request), true);
        object.removeIf(
                value -> (value.isTextual() && value.asText().isEmpty()) || (value.isArray() && value.isEmpty()));
        refuseIf(old.isEmpty() && object.has("ID"), 400, "Cannot specify the ID when creating a new object");
        for (String fixed : List.of(table.key, "SecretID", "ExpirationTime", "Type", "AuthMethod")) {
            if (old.has(fixed)) {
                JsonNode given = object.replace(fixed, old.get(fixed));
                refuseIf(given != null && !given.equals(old.get(fixed)), 500, "Cannot change " + fixed);
            }
        }
        if (!object.has(table.key)) {
            refuseIf(table == methods, 500, "Invalid Auth Method: no Name is set");
            object.put(table.key, UUID.randomUUID().toString());
        }
        if (table == tokens) {
            completeToken(request, object, old);
        } else if (table == rules) {
            refuseIf(
                    !methods.in(request).containsKey(object.path("AuthMethod").asText()),
                    500,
                    "cannot find auth method");
            refuseIf(
                    object.has("BindVars") && !object.path("BindType").asText().equals("templated-policy"),
                    500,
                    "invalid Binding Rule: BindVars cannot be set when bind type is not templated-policy.");
        } else if (table == methods) {
            normalise(object, "MaxTokenTTL", ttl -> GoDuration.print(GoDuration.parse(ttl)));
            object.removeIf(value -> value.equals(Props.json("'0s'")));
        } else {
            refuseIf(
                    table.in(request).values().stream()
                            .anyMatch(other -> other.path("Name").equals(object.path("Name"))
                                    && !other.path("ID").equals(object.path("ID"))),
                    500,
                    "An object with name " + object.path("Name") + " already exists");
        }
        object.put(
                "Namespace", request.query("ns").orElse(object.path("Namespace").asText("default")));
        object.put(
                "Partition",
                request.query("partition").orElse(object.path("Partition").asText("default")));
        return Relay.Answer.json(table.store(request, object));
    }

    private void completeToken(Relay.Asked request, ObjectNode token, ObjectNode old) {
        refuseIf(
                old.isEmpty()
                        && tokens.in(request)
                                .containsKey(token.path("AccessorID").asText()),
                500,
                "Invalid Token: AccessorID is already in use");
        boolean local = token.path("Local").asBoolean();
        refuseIf(old.path("Local").asBoolean(local) != local, 500, "cannot toggle local mode");
        token.put("Local", local)
                .put("SecretID", token.path("SecretID").asText(UUID.randomUUID().toString()));
        normalise(
                token,
                "ExpirationTime",
                time -> OffsetDateTime.parse(time).toInstant().toString());
    }

    private ObjectNode linked(Relay.Asked request, ObjectNode object, boolean writing) {
        policies.resolve(object.path("Policies"), StandIn.tenancy(request), writing);
        roles.resolve(object.path("Roles"), StandIn.tenancy(request), writing);
        return object;
    }

    private static void normalise(ObjectNode object, String field, UnaryOperator<String> spelling) {
        if (object.has(field)) {
            object.put(field, spelling.apply(object.path(field).asText()));
        }
    }

    static void refuseIf(boolean wrong, int status, String message) {
        if (wrong) {
            throw new StandIn.Refusal(status, message);
        }
    }
}
