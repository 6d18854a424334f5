package dev.purlin.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.Stream;

/** Where Consul's server takes more than its client's types say. Each correction names the server's source for it. */
final class ConsulContractErrata {
    private static final String TENANCY = "Namespace: 'string', Partition: 'string'";

    private final JsonNode description;

    private ConsulContractErrata(JsonNode description) {
        this.description = description;
    }

    static JsonNode apply(JsonNode description) {
        new ConsulContractErrata(description).correct();
        return description;
    }

    private void correct() {
        // The description lists creates alone. Updates decode the same types (agent/acl_endpoint.go, and for the
        // others the client's Update functions).
        ObjectNode bodies = description.withObjectProperty("requestBodies");
        for (String path : List.of(
                "acl/policy",
                "acl/role",
                "acl/token",
                "acl/auth-method",
                "acl/binding-rule",
                "namespace",
                "partition",
                "connect/intentions",
                "query",
                "operator/area")) {
            bodies.set(
                    "PUT /v1/" + path + "/{id}",
                    bodies.has("PUT /v1/" + path)
                            ? bodies.get("PUT /v1/" + path)
                            : bodies.required("POST /v1/" + path));
        }

        // Nor does it list sessions (Create Session in the HTTP API's documentation).
        description
                .withObjectProperty("types")
                .set(
                        "Session",
                        Props.json("{Name: 'string', TTL: 'string', LockDelay: 'duration', Behavior: 'string'}"));
        bodies.put("PUT /v1/session/create", "#Session");

        // Nor the keyring (keyringArgs in agent/operator_endpoint.go).
        description.withObjectProperty("types").set("Keyring", Props.json("{Key: 'string'}"));
        Stream.of("POST", "PUT", "DELETE").forEach(method -> bodies.put(method + " /v1/operator/keyring", "#Keyring"));
        // Nor the questions about rights (ACLAuthorizationRequest in agent/structs/acl.go).
        description
                .withObjectProperty("types")
                .set(
                        "Question",
                        Props.json("{Resource: 'string', Segment: 'string', Access: 'string', " + TENANCY + "}"));
        bodies.set("POST /v1/internal/acl/authorize", Props.json("{list: '#Question'}"));

        // A registration is decoded into the server's own types (RegisterRequest and HealthCheck in
        // agent/structs/structs.go), and a transaction into the client's (agent/txn_endpoint.go).
        description
                .withObjectProperty("types")
                .set("RegisteredCheck", type("HealthCheck").deepCopy());
        description
                .withObjectProperty("types")
                .set("RegisteredDefinition", type("HealthCheckDefinition").deepCopy());
        add(
                "RegisteredDefinition",
                "H2PING: 'string', H2PingUseTLS: 'boolean', DisableRedirects: 'boolean', OutputMaxSize: 'integer', ScriptArgs: {list: 'string'},"
                        + " DockerContainerID: 'string', Shell: 'string', AliasNode: 'string', AliasService: 'string', TTL: 'duration'");
        add("RegisteredCheck", "Interval: 'string', Timeout: 'string', Definition: '#RegisteredDefinition'");
        add("CatalogRegistration", "Check: '#RegisteredCheck', Checks: {list: '#RegisteredCheck'}, " + TENANCY);

        // So is a query (agent/structs/prepared_query.go).
        add("PreparedQueryDefinition", "CreateIndex: 'integer', ModifyIndex: 'integer'");
        add("ServiceQuery", "Peer: 'string'");

        // And so are the templated policies of tokens and roles (agent/structs/acl_templated_policy.go).
        add("ACLTemplatedPolicy", "TemplateID: 'string'");

        // The exports of a partition have the server's whole EnterpriseMeta (agent/structs/config_entry_exports.go).
        add("ExportedServicesConfigEntry", TENANCY);
        // Every entry may say its kind (validateUnusedKeys in agent/structs/config_entry_ce.go), and has a hash
        // (agent/structs/config_entry.go).
        for (JsonNode kind : description.path("configEntryKinds")) {
            add(kind.asText().substring(1), "Kind: 'string', Hash: 'integer'");
        }
    }

    private void add(String type, String fields) {
        type(type).setAll((ObjectNode) Props.json("{" + fields + "}"));
    }

    private ObjectNode type(String name) {
        return (ObjectNode) description.required("types").required(name);
    }
}
