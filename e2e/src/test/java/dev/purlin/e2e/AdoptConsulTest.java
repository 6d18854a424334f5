package dev.purlin.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.Api;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.Project;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AdoptConsulTest {
    @Test
    void aWholeClusterIsImportedAndItsProgramPreviewsEmpty() throws IOException {
        try (ConsulServer consul = ConsulServer.start("{}");
                Relay relay = Relay.to(consul.address());
                Project project = Project.declared().with(consul).with(Map.of("CONSUL_HTTP_ADDR", relay.address()))) {
            fill(consul.api());

            Map<String, Integer> found = Adoption.of(
                    project,
                    "consul",
                    () -> relay.writes().stream()
                            .filter(request -> !request.body().contains("\"Verb\":\"get")
                                    && !request.path().endsWith("/authorize"))
                            .count());

            assertThat(Json.of(Records.toValue(found))).isEqualTo(Props.json("""
                    {AclAuthMethod: 1, AclBindingRule: 1, AclPolicy: 10, AclRole: 10, AclToken: 10, ConfigEntry: 1,
                     ConfigEntryServiceDefaults: 10, ConfigEntryServiceResolver: 10, ConfigEntryServiceRouter: 10,
                     ConfigEntryServiceSplitter: 10, Intention: 10, KeyPrefix: 10, Keys: 1, Node: 10,
                     PreparedQuery: 10, Service: 10}
                    """));

            JsonNode some = Json.parse(CommandTest.purlin(
                            project, "adopt", "consul", "--json", "--force", "--kind", "Acl*", "--name", "team-1")
                    .out());
            assertThat(some.path("resources").asInt()).isEqualTo(2);
            project.with(Map.of(
                    "CONSUL_HTTP_TOKEN",
                    consul.token("key_prefix \"team-1/\" { policy = \"read\" }")
                            .path("SecretID")
                            .asText()));
            assertThat(CommandTest.purlin(project, "adopt", "consul", "--force").out())
                    .containsPattern("KeyPrefix +1 ")
                    .containsPattern("AclPolicy +0 .*Permission denied");
        }
    }

    private static void fill(Api api) {
        Tools.await(
                "Consul's authority",
                () -> api.status("connect/ca/roots") == 200
                        && !api.get("connect/ca/roots").path("Roots").isEmpty());
        ObjectNode method = (ObjectNode)
                Props.json(
                        "{Name: 'pods', Type: 'kubernetes', Config: {Host: 'https://127.0.0.1:1', ServiceAccountJWT: 'e30.e30.c2ln'}}");
        method.withObjectProperty("Config")
                .set("CACert", api.get("connect/ca/roots").at("/Roots/0/RootCert"));
        api.put("acl/auth-method", method);
        api.put("acl/binding-rule", "{AuthMethod: 'pods', BindType: 'service', BindName: '${serviceaccount.name}'}");
        api.put("config", "{Kind: 'proxy-defaults', Name: 'global', Config: {protocol: 'http'}}");
        api.put("kv/motd", "'a \"quoted\" {word}'");
        for (int i = 0; i < 10; i++) {
            String team = "team-" + i;
            api.put("kv/" + team + "/db/url?flags=" + i, "'postgres://db'");
            api.put("kv/" + team + "/pool", "20");
            api.put(
                    "acl/policy",
                    "{Name: '@', Rules: 'key_prefix \"@/\" {\\n  policy = \"write\"\\n}'}".replace("@", team));
            api.put(
                    "acl/role",
                    "{Name: '@', Policies: [{Name: '@'}], ServiceIdentities: [{ServiceName: '@'}]}".replace("@", team));
            api.put("acl/token", "{Description: 'CI of @', Roles: [{Name: '@'}]}".replace("@", team));
            api.put("catalog/register", """
                    {Node: '@', Address: '192.0.2.1', NodeMeta: {rack: 'a'}, Service: {Service: '@', Port: 80, Tags: ['http']},
                     Check: {CheckID: 'up', Name: 'Up', ServiceID: '@', Definition: {TCP: '192.0.2.1:80', Interval: '10s', Timeout: '1s'}}}
                    """.replace("@", team));
            api.put("config", "{Kind: 'service-defaults', Name: '@', Protocol: 'http'}".replace("@", team));
            api.put("config", "{Kind: 'service-resolver', Name: '@', ConnectTimeout: '90s'}".replace("@", team));
            api.put(
                    "config",
                    "{Kind: 'service-splitter', Name: '@', Splits: [{Weight: 100, Service: '@'}]}".replace("@", team));
            api.put(
                    "config",
                    "{Kind: 'service-router', Name: '@', Routes: [{Match: {HTTP: {PathPrefix: '/a'}}, Destination: {NumRetries: 2}}]}"
                            .replace("@", team));
            Map.of(
                            "query",
                            "{Name: '@', Service: {Service: '@'}}",
                            "connect/intentions",
                            "{SourceName: 'web', DestinationName: '@', Action: 'allow'}")
                    .forEach((path, body) -> assertThat(
                                    api.send("POST", path, Json.bytes(Props.json(body.replace("@", team))))
                                            .statusCode())
                            .isEqualTo(200));
        }
    }
}
