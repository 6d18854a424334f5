package dev.purlin.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.purlin.cli.Checkup.Right;
import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.ConsulException;
import dev.purlin.consul.client.Endpoint;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.value.Json;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

record ConsulCheckup(Consul consul, List<Finding> findings) {
    private static final List<Right> RIGHTS = List.of(
            new Right("key:write", "keys"),
            new Right("acl:write", "ACLs"),
            new Right("node:write", "nodes"),
            new Right("service:write", "services and config entries"),
            new Right("intention:write", "intentions"),
            new Right("query:write", "prepared queries"),
            new Right("operator:write", "autopilot and the mesh's own settings"));

    void run() {
        String subject = "server";
        try {
            // A leader is not needed for this answer, and neither is a token.
            if (consul.at("status/leader").get().asText().isEmpty()) {
                findings.add(Finding.fail(
                        subject,
                        consul.address() + " answers, but its cluster has no leader; start a majority of the servers"));
                return;
            }
            findings.add(Finding.ok(subject, consul.address() + " answers and has a leader"));
            findings.add(tls());
            subject = "credentials";
            credentials();
            subject = "version";
            String version = consul.agent().path("Config").path("Version").asText();
            findings.add(
                    version.isEmpty()
                            ? Finding.warn(subject, "not shown to this token; give it agent:read")
                            : Finding.ok(subject, "Consul " + version + " in " + consul.datacenter()));
            subject = "rights";
            rights();
        } catch (ProviderException e) {
            findings.add(Finding.fail(subject, String.valueOf(e.getMessage())));
        }
    }

    private Finding tls() {
        if (consul.address().startsWith("https:")) {
            return consul.verifiesTls()
                    ? Finding.ok("tls", "the certificate is trusted")
                    : Finding.warn("tls", "any certificate is accepted; set caFile and drop insecureHttps");
        }
        return consul.address().matches("unix:.*|http://(localhost|127\\.[\\d.]+|\\[::1])(:\\d+)?")
                ? Finding.ok("tls", "not used, and the agent is on this machine")
                : Finding.warn("tls", "the token crosses the network in the clear; use an https:// address");
    }

    private void credentials() {
        if (consul.scope().token().isEmpty()) {
            findings.add(Finding.warn(
                    "credentials", "no token, so requests are anonymous; set token (or CONSUL_HTTP_TOKEN)"));
            return;
        }
        try {
            findings.add(Finding.ok(
                    "credentials",
                    "the token "
                            + consul.at("acl/token/self")
                                    .unscoped()
                                    .get()
                                    .path("AccessorID")
                                    .asText() + " is valid"));
        } catch (ConsulException e) {
            if (!e.body().contains("ACL support disabled")) {
                throw e;
            }
            findings.add(Finding.warn("credentials", "ACLs are off, so the token is not looked at"));
        }
    }

    /** Consul's UI asks the same endpoint which of its pages to show. */
    private void rights() {
        ArrayNode questions = Json.array();
        RIGHTS.forEach(right -> questions
                .addObject()
                .put("Resource", right.name().replace(":write", ""))
                .put("Access", "write"));
        Endpoint authorize = consul.at("internal/acl/authorize");
        JsonNode answers = authorize.json(authorize.send("POST", Optional.of(Json.bytes(questions))));
        findings.add(
                Checkup.rights(
                        IntStream.range(0, RIGHTS.size())
                                .filter(i -> !answers.path(i).path("Allow").asBoolean())
                                .mapToObj(RIGHTS::get)
                                .toList(),
                        "rules for single names or prefixes are not counted here; add a policy to the token for what the stack needs"));
    }
}
