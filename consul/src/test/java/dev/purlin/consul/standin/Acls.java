package dev.purlin.consul.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.format.GoDuration;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** Policies, roles, tokens, auth methods and binding rules, in a primary datacenter. Permissions are not enforced. */
public final class Acls {

    final AclTable policies;
    final AclTable roles;
    private final AclTable tokens;
    private final AclTable methods;
    private final AclTable rules;
    private final StandIn server;

    Acls(StandIn server) {
        this.server = server;
        policies = serve("policy", "policies", "ID");
        roles = serve("role", "roles", "ID");
        tokens = serve("token", "tokens", "AccessorID");
        methods = serve("auth-method", "auth-methods", "Name");
        rules = serve("binding-rule", "binding-rules", "ID");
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

    static String missing(String noun) {
        return "Requested " + noun + " does not exist: ACL not found";
    }

    static String nothingToDelete(String noun) {
        return "Cannot find " + noun + " to delete";
    }

    private AclTable serve(String one, String many, String key) {
        var table = new AclTable(server, key, StandIn::tenancy);
        String noun = one.replace('-', ' ');
        String missing = missing(noun);
        server.on(
                "GET",
                "acl/" + many,
                (request, none) -> Relay.Answer.json(Json.array()
                        .addAll(table.in(request).values().stream()
                                // A listing has stubs.
                                .map(object -> linked(request, object, false)
                                        .deepCopy()
                                        .remove(List.of("Rules", "Config")))
                                .toList())));
        server.on("PUT", "acl/" + one, (request, none) -> write(table, request, Json.object()));
        String path = "acl/" + one + "/(?!self$)([^/]+)";
        server.on(
                "GET",
                path,
                (request, id) -> Relay.Answer.json(linked(request, table.get(request, id.get(0), missing), false)));
        server.on("PUT", path, (request, id) -> {
            ObjectNode old = table.in(request).getOrDefault(id.get(0), Json.object());
            refuseIf(
                    old.isEmpty() && table != methods,
                    500,
                    table == tokens
                            ? "Cannot find token \"" + id.get(0) + "\""
                            : "cannot find " + noun + " " + id.get(0));
            return write(table, request, old);
        });
        server.on("DELETE", path, (request, id) -> {
            table.get(request, id.get(0), nothingToDelete(noun));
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
                        .orElse(Relay.Answer.text(404, missing(one))));
    }

    private Relay.Answer write(AclTable table, Relay.Asked request, ObjectNode old) {
        ObjectNode object = linked(request, table.body(request), true);
        object.removeIf(
                value -> (value.isTextual() && value.asText().isEmpty()) || (value.isArray() && value.isEmpty()));
        refuseIf(
                old.isEmpty() && object.has("ID"),
                400,
                table == policies
                        ? "Cannot specify the ID when creating a new policy"
                        : (table == roles ? "Role" : "BindingRule") + " ID in URL and payload do not match");
        for (String fixed : List.of(table.key, "SecretID", "ExpirationTime", "Type", "AuthMethod")) {
            if (old.has(fixed)) {
                JsonNode given = object.replace(fixed, old.get(fixed));
                refuseIf(
                        given != null && !given.equals(old.get(fixed)),
                        500,
                        immutable(table, fixed, old.path("AccessorID").asText()));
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
                    "cannot find auth method with name " + object.path("AuthMethod"));
            refuseIf(
                    object.has("BindVars") && !object.path("BindType").asText().equals("templated-policy"),
                    500,
                    StandIn.unsourced("BindVars are for templated policies alone"));
        } else if (table == methods) {
            normalise(object, "MaxTokenTTL", ttl -> GoDuration.print(GoDuration.parse(ttl)));
            object.removeIf(value -> value.equals(Props.json("'0s'")));
        } else {
            refuseIf(
                    table.in(request).values().stream()
                            .anyMatch(other -> other.path("Name").equals(object.path("Name"))
                                    && !other.path("ID").equals(object.path("ID"))),
                    500,
                    "Invalid %1$s: A %1$s with Name %2$s already exists"
                            .formatted(table == roles ? "Role" : "Policy", object.path("Name")));
        }
        object.path("TemplatedPolicies")
                .forEach(policy -> ((ObjectNode) policy)
                        .put(
                                "TemplateID",
                                UUID.nameUUIDFromBytes(Json.bytes(policy.path("TemplateName")))
                                        .toString()));
        if (table != methods && table != rules) {
            object.put(
                    "Hash",
                    Base64.getEncoder()
                            .encodeToString(Long.toString(server.nextIndex()).getBytes(UTF_8)));
        }
        object.put(
                "Namespace", request.query("ns").orElse(object.path("Namespace").asText("default")));
        object.put(
                "Partition",
                request.query("partition").orElse(object.path("Partition").asText("default")));
        return Relay.Answer.json(table.store(request, object));
    }

    private String immutable(AclTable table, String field, String accessor) {
        return switch (field) {
            case "SecretID" -> "Changing a token's SecretID is not permitted";
            case "ExpirationTime" -> "Cannot change expiration time of " + accessor;
            case "Type" -> "the Type field of an Auth Method is immutable";
            case "AuthMethod" ->
                table == rules
                        ? "the AuthMethod field of an Binding Rule is immutable"
                        : "Cannot change AuthMethod of " + accessor;
            default -> StandIn.unsourced(field + " differs between the URL and the body");
        };
    }

    private void completeToken(Relay.Asked request, ObjectNode token, ObjectNode old) {
        refuseIf(
                old.isEmpty()
                        && tokens.in(request)
                                .containsKey(token.path("AccessorID").asText()),
                500,
                "Invalid Token: AccessorID is already in use");
        boolean local = token.path("Local").asBoolean();
        refuseIf(
                old.path("Local").asBoolean(local) != local,
                500,
                "Cannot toggle local mode of " + token.path("AccessorID").asText());
        token.put("Local", local)
                .put("CreateTime", old.path("CreateTime").asText(Instant.now().toString()))
                .put("SecretID", token.path("SecretID").asText(UUID.randomUUID().toString()));
        normalise(
                token,
                "ExpirationTime",
                time -> OffsetDateTime.parse(time).toInstant().toString());
    }

    private ObjectNode linked(Relay.Asked request, ObjectNode object, boolean writing) {
        policies.resolve("policy", object.path("Policies"), StandIn.tenancy(request), writing);
        roles.resolve("role", object.path("Roles"), StandIn.tenancy(request), writing);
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
