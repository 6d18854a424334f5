package dev.purlin.consul.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulProvider;
import dev.purlin.consul.OnEachConsul;
import dev.purlin.consul.standin.StandIn;
import dev.purlin.testkit.ConsulServer;
import dev.purlin.testkit.LifecycleSuite;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@OnEachConsul
class ConnectionTest {
    private static final String POLICY = "consul:index/aclPolicy:AclPolicy";
    private static final String KEYS = "consul:index/keys:Keys";

    @RegisterExtension
    final Cluster cluster = Cluster.real();

    private Relay.Asked lookUp(String settings, Map<String, String> variables) {
        var environment = new HashMap<>(variables);
        environment.putIfAbsent("CONSUL_HTTP_ADDR", cluster.relay.address());
        cluster.relay.forget();
        try (Plugin plugin = Plugin.start(new ConsulProvider(), settings, environment)) {
            plugin.invoke("consul:index/getKeys:getKeys", "{keys: [{name: 'a', path: 'missing'}]}");
        }
        return cluster.relay.writes().get(0);
    }

    @Test
    void theTokenComesFromTheSettingThenVariablesThenAFile(@TempDir Path folder) throws IOException {
        String good = ConsulServer.ROOT_TOKEN;
        String file = Files.writeString(folder.resolve("token"), "\uFEFF" + good + "\r\n")
                .toString();
        String wide = Files.writeString(folder.resolve("wide"), good + "\r\n", StandardCharsets.UTF_16)
                .toString();

        assertThat(List.of(
                        lookUp("{token: '" + good + "'}", Map.of("CONSUL_TOKEN", "no")),
                        lookUp("{}", Map.of("CONSUL_TOKEN", good, "CONSUL_HTTP_TOKEN", "no")),
                        lookUp("{}", Map.of("CONSUL_HTTP_TOKEN", good + "\n", "CONSUL_HTTP_TOKEN_FILE", "no")),
                        lookUp("{}", Map.of("CONSUL_HTTP_TOKEN_FILE", file)),
                        lookUp("{}", Map.of("CONSUL_HTTP_TOKEN_FILE", wide))))
                .allMatch(request -> good.equals(request.headers().get("x-consul-token")));
    }

    @Test
    void basicAuthHeadersAndTheDatacenterGoWithEveryRequest() {
        Relay.Asked request = lookUp(
                "{httpAuth: 'user:pass:word', datacenter: 'dc1', headers: [{name: 'X-Team', value: 'ops'}]}", Map.of());

        assertThat(request.headers())
                .containsEntry("authorization", "Basic dXNlcjpwYXNzOndvcmQ=")
                .containsEntry("x-team", "ops");
        assertThat(request.query("dc")).contains("dc1");
        assertThatThrownBy(() -> lookUp("{headers: [{name: 'X-Team', value: 'a\\r\\nX-Other: b'}]}", Map.of()))
                .hasMessageContaining("line break");
    }

    @Test
    void aPathPrefixIsUsedAndAWrongOneDoesNotReadAsGone() {
        Managed policy = cluster.plugin().create(POLICY, "{rules: ''}");
        cluster.relay.intercept((request, consul) -> consul.apply(new Relay.Asked(
                request.method(),
                request.target().replaceFirst("^/behind/proxy", ""),
                request.headers(),
                request.body())));
        cluster.relay.forget();

        assertThat(policy.in(cluster.plugin("{address: '" + cluster.relay.address() + "/behind/proxy/'}"))
                        .refresh())
                .isTrue();
        assertThat(cluster.relay.requests())
                .allMatch(request -> request.target().startsWith("/behind/proxy/v1/"));
        assertThatThrownBy(() -> policy.in(cluster.plugin("{address: '" + cluster.relay.address() + "/wrong'}"))
                        .refresh())
                .hasMessageContaining("check address");
    }

    @Test
    void tenancyThatTheServerLacksIsRefusedRatherThanIgnored() {
        Cluster.assumeBefore("1.7+ent");
        String inputs = "{keys: [{path: '" + LifecycleSuite.unique() + "', value: '1'}]}";

        assertThatThrownBy(() -> cluster.plugin("{partition: 'eu'}").create(KEYS, inputs))
                .hasMessageContaining("Consul Enterprise 1.11");
        assertThatThrownBy(() -> cluster.plugin("{namespace: 'team'}").create(KEYS, inputs))
                .hasMessageContaining("Consul Enterprise");
        assertThat(cluster.relay.writes()).isEmpty();
        assertThat(cluster.plugin("{namespace: 'default', partition: 'default'}")
                        .create(KEYS, inputs)
                        .exists())
                .isTrue();
    }

    @Test
    void theProvidersTenancyReachesQueriesAndTransactions() {
        var standIn = new StandIn()
                .on("GET", "kv/.*", (request, none) -> Relay.Answer.text(404, ""))
                .on("PUT", "txn", (request, none) -> Relay.Answer.json(Props.json("{Results: []}")));
        try (Cluster enterprise = Cluster.of(standIn)) {
            var many = new StringJoiner(",");
            IntStream.range(0, 128).forEach(i -> many.add("k" + i + ": ''"));
            enterprise
                    .plugin("{namespace: 'team', partition: 'eu'}")
                    .create(
                            "consul:index/keyPrefix:KeyPrefix",
                            "{pathPrefix: 'a/', namespace: 'own', subkeys: {" + many + "}}");

            assertThat(enterprise.relay.requests())
                    .filteredOn(request -> request.path().equals("/v1/kv/a/"))
                    .singleElement()
                    .extracting(StandIn::tenancy)
                    .isEqualTo("eu/own");
            assertThat(enterprise.relay.writes()).hasSize(1);
            assertThat(enterprise.relay.writes().get(0).json().findValues("KV"))
                    .hasSize(128)
                    .allMatch(op -> op.path("Namespace").asText().equals("own")
                            && op.path("Partition").asText().equals("eu"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {token: 'hush7e57'}                                           | NONE
            {httpAuth: 'user:hush7e57'}                                   | NONE
            {headers: [{name: 'X-Key', value: 'hush7e57'}]}               | NONE
            {authJwt: {authMethod: 'm', bearerToken: 'hush7e57'}}         | NONE
            {}                                                            | CONSUL_TOKEN
            {}                                                            | CONSUL_HTTP_TOKEN
            {}                                                            | CONSUL_HTTP_AUTH
            {authJwt: {authMethod: 'm', useTerraformCloudWorkloadIdentity: true}} | TFC_WORKLOAD_IDENTITY_TOKEN
            """)
    void aProxyThatQuotesTheRequestShowsNoCredential(String settings, String variable) {
        cluster.relay.intercept((request, consul) -> Relay.Answer.text(400, request.headers() + request.body()));

        assertThatThrownBy(() -> lookUp(settings, Map.of(variable, "hush7e57")))
                .hasMessageContaining("[secret]")
                .hasMessageNotContainingAny("hush7e57", "dXNlcjpodXNoN2U1Nw", "aHVzaDdlNTc");
    }

    @Test
    void aFollowerThatLosesItsLeaderInMidCallIsAskedAgain() {
        String said = "rpc error making call: write tcp 127.0.0.1:1->127.0.0.1:2: write: connection reset by peer";
        cluster.relay.intercept(
                1, request -> request.method().equals("PUT"), (request, consul) -> Relay.Answer.text(500, said));

        assertThat(cluster.plugin().create(POLICY, "{rules: ''}").refresh()).isTrue();
    }

    @Test
    void credentialsDoNotFollowARedirect() {
        try (var elsewhere = new Relay(request -> Relay.Answer.text(200, "{}"))) {
            cluster.relay.intercept((request, consul) ->
                    new Relay.Answer(307, Map.of("location", elsewhere.address() + request.target()), ""));

            assertThatThrownBy(() -> cluster.plugin().create(POLICY, "{rules: ''}"))
                    .hasMessageContaining("redirect");
            assertThat(elsewhere.requests()).isEmpty();
        }
    }

    @Test
    void aWebPageOrNoServerGivesOneLineAndKeepsTheState() {
        Managed policy = cluster.plugin().create(POLICY, "{rules: ''}");
        cluster.relay.intercept((request, consul) -> Relay.Answer.text(404, "<html>\n<h1>Not here</h1>\n</html>"));
        var closed = Map.of("CONSUL_HTTP_ADDR", "127.0.0.1:" + Tools.freePorts(1)[0], "PURLIN_RETRY_TIMEOUT", "0s");

        assertThatThrownBy(policy::refresh).hasMessageMatching(".*web page.*check address.*");
        try (Plugin nowhere = Plugin.start(new ConsulProvider(), "{}", closed)) {
            assertThatThrownBy(() -> policy.in(nowhere).refresh())
                    .hasMessageMatching("cannot reach http://127.0.0.1:\\d+: Connection refused.*");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {502, 503, 504})
    void aWriteThatAProxyAnswersWithAnErrorIsLookedForBeforeItIsSentAgain(int status) {
        Map<String, String> updates = Map.of(
                POLICY,
                "{rules: '', description: '%s'}",
                "consul:index/aclToken:AclToken",
                "{description: '%s'}",
                "consul:index/preparedQuery:PreparedQuery",
                "{service: '%s'}",
                "consul:index/intention:Intention",
                "{sourceName: '%s', destinationName: '" + LifecycleSuite.unique() + "', action: 'deny'}");
        updates.forEach((token, inputs) -> {
            Managed resource = cluster.plugin().resource(token);
            Predicate<Relay.Asked> ofTheObject = request ->
                    !request.method().equals("GET") && !request.path().matches("/v1/(session|kv)/.*");
            for (String value : List.of("created", "updated")) {
                cluster.relay.forget();
                cluster.relay.intercept(
                        1,
                        ofTheObject,
                        (request, consul) -> Relay.Answer.text(
                                consul.apply(request).status() == 200 ? status : 418, "upstream connect error"));

                resource.up(inputs.formatted(value));

                assertThat(cluster.relay.writes())
                        .filteredOn(ofTheObject)
                        .as("writes of %s", token)
                        .hasSize(1);
                assertThat(resource.refresh()).isTrue();
                assertThat(resource.preview(inputs.formatted(value)).changes()).isEmpty();
            }
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        node:Node                 | {name: '@', address: 'a'}             | name
        service:Service           | {name: 'a', node: '@'}                | node
        catalogEntry:CatalogEntry | {node: '@', address: 'a'}             | node
        agentService:AgentService | {name: '@'}                           | name
        configEntry:ConfigEntry   | {kind: 'service-defaults', name: '@'} | name
        peeringToken:PeeringToken | {peerName: '@'}                       | peerName
        configEntryServiceResolver:ConfigEntryServiceResolver | {name: '@'} | name
        """)
    void aNameThatNoUrlCanHoldIsRefusedAtPreview(String token, String inputs, String property) {
        Managed resource = cluster.plugin().resource("consul:index/" + token);

        Map.of("web\\n", "U+000A", "a\u00a0b", "U+00A0", "a//b", "between slashes")
                .forEach((name, fault) -> assertThat(resource.problems(inputs.replace("@", name)))
                        .singleElement()
                        .asString()
                        .startsWith(property + " has")
                        .contains(fault));
        assertThat(resource.problems(inputs.replace("@", "Büro 1"))).isEmpty();
    }
}
