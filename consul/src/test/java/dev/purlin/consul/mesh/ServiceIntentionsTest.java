package dev.purlin.consul.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulFill;
import dev.purlin.consul.OnEachConsul;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@OnEachConsul(since = "1.16")
class ServiceIntentionsTest extends MeshSuite {
    private static final String PATH = "config/service-intentions/db";

    ServiceIntentionsTest() {
        super("ConfigEntryServiceIntentions", Cluster.realOr(standIn()));
    }

    @Override
    protected Scenario scenario(String name) {
        speakHttp(name, name + "-b");
        return entry("service-intentions", name, """
                        meta: {team: 'a'}, sources: [{name: '*', action: 'deny'}, {name: 'web', permissions: [
                          {action: 'allow', https: [{methods: ['GET'], pathPrefix: '/admin', headers: [{name: 'x-role', exact: 'admin'}]}]}]}]""", """
                        {Sources: [{Name: 'web', Precedence: 9, Type: 'consul', Permissions: [
                           {Action: 'allow', HTTP: {Methods: ['GET'], PathPrefix: '/admin', Header: [{Name: 'x-role', Exact: 'admin'}]}}]},
                          {Name: '*', Precedence: 8, Type: 'consul', Action: 'deny'}]}""", "{Sources: [{Name: '*', Action: 'allow'}]}")
                .updating(
                        "{sources: [{name: 'web', action: 'allow', precedence: 1}, {name: 'web', peer: 'east', action: 'deny'}]}")
                .removing("meta")
                .clashing("{meta: {team: 'b'}}", "{meta: {team: 'c'}}")
                .apart("{meta: {team: 'b'}}", "{sources: [{name: '*', action: 'allow'}]}");
    }

    @Test
    void everyFieldArrivesAndComesBack() {
        Cluster.assumeStandIn();
        ConsulFill.of(cluster, token)
                .with("{'*.pathExact': '/e{n}', '*.pathPrefix': '/p{n}'}")
                .staying("Consul works it out itself", "sources.precedence")
                .freeText("*.exact", "*.verifyClaims.value")
                .except("it has one value, its default", "sources.type")
                .exclusive("sources.action", "sources.permissions")
                .exclusive("sources.partition", "sources.peer", "sources.samenessGroup")
                .exclusive("*.pathExact", "*.pathPrefix", "*.pathRegex")
                .exclusive("*.present", "*.exact", "*.prefix", "*.suffix", "*.regex")
                .named("{jwts: 'JWT', '*.paths': 'Path', '*.https': 'HTTP', '*.headers': 'Header'}")
                .verify();
    }

    @Test
    void anotherTeamsSourceSurvivesAnUpdateWithFieldsThatWeDoNotKnow() {
        Cluster.assumeStandIn();
        String inputs = "{name: 'db', sources: [{name: 'web', action: '%s'}]}";
        Managed entry = cluster.plugin().create(token, inputs.formatted("deny"));
        edit(api, PATH, """
                {Sources: [{Name: 'web', Action: 'deny'}, {Name: 'theirs', Permissions: [
                  {Action: 'allow', HTTP: {PathPrefix: '/'}, JWT: {Providers: [{Name: 'okta'}]}}]}]}""");
        JsonNode theirs = api.get(PATH).at("/Sources/1");

        entry.up(inputs.formatted("allow"));

        assertThat(api.get(PATH).at("/Sources/0/Action").asText()).isEqualTo("allow");
        assertThat(api.get(PATH).at("/Sources/1")).isEqualTo(theirs);
    }

    @Test
    void aJwtRequirementStaysWithItsPermissionOrStopsTheUpdate() {
        Cluster.assumeStandIn();
        String inputs = """
        {name: 'db', sources: [{name: '%s', permissions: [
         {action: 'allow', https: [{pathPrefix: '%s'}]}, {action: 'allow', https: [{pathPrefix: '%s'}]}]}]}""";
        Managed entry = cluster.plugin().create(token, inputs.formatted("web", "/open", "/admin"));
        edit(api, PATH, """
        {Sources: [{Name: 'web', Permissions: [{Action: 'allow', HTTP: {PathPrefix: '/open'}},
         {Action: 'allow', HTTP: {PathPrefix: '/admin'}, JWT: {Providers: [{Name: 'okta'}]}}]}]}""");

        entry.up(inputs.formatted("web", "/root", "/open"));

        JsonNode stored = api.get(PATH);
        assertThat(stored.at("/Sources/0/Permissions")).isEqualTo(Props.json("""
        [{Action: 'allow', HTTP: {PathPrefix: '/root'}, JWT: {Providers: [{Name: 'okta'}]}},
         {Action: 'allow', HTTP: {PathPrefix: '/open'}}]"""));
        for (String unclear : List.of(inputs.formatted("web", "/a", "/b"), inputs.formatted("api", "/root", "/open"))) {
            assertThatThrownBy(() -> entry.up(unclear)).hasMessageContainingAll("JWT", "onConflict");
        }
        assertThat(api.get(PATH)).isEqualTo(stored);

        entry.in(cluster.plugin("{onConflict: 'overwrite'}")).up(inputs.formatted("web", "/a", "/b"));
        assertThat(api.get(PATH).findValues("JWT")).isEmpty();
    }

    @Test
    void theTenancyThatConsulFillsInIsNoChange() {
        Cluster.assumeStandIn();
        String inputs = """
                {name: 'db', namespace: 'shop', partition: 'eu', sources: [{name: 'a', action: 'allow'},
                 {name: 'a', namespace: 'default', action: 'deny'}, {name: 'b', namespace: 'shop', action: 'deny'},
                 {name: 'a', peer: 'east', action: 'deny'}]}""";
        Managed entry = cluster.plugin().create(token, inputs);
        entry.refresh();
        assertThat(entry.preview(inputs).changes()).isEmpty();
        assertThat(entry.output("sources[0].precedence").text()).isEqualTo("9");
    }

    @Test
    void anOlderConsulIsToldApart() {
        Cluster.assumeBefore("1.9");
        try (Cluster old = Cluster.real()) {
            assertThatThrownBy(() -> old.plugin().create(token, "{sources: [{name: 'web', action: 'allow'}]}"))
                    .hasMessageContaining("this resource needs Consul 1.9 or later");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {} | sources must have at least one element
            {sources: [{name: 'a'}]} | set one of action, permissions
            {sources: [{name: 'a', action: 'permit'}]} | sources[0].action must be one of allow, deny
            {sources: [{name: 'a', action: 'allow'}, {name: 'a', action: 'deny'}]} | sources[1] has the same name
            {sources: [{name: 'a', permissions: [{action: 'allow', https: [{}]}]}]} | https must have a condition
            {name: '*', sources: [{name: 'a', permissions: [{action: 'allow', https: [{pathExact: '/'}]}]}]} | cannot have permissions
            """)
    void mistakesAreRefusedAtPreview(String inputs, String message) {
        assertThat(problems(inputs)).singleElement().asString().contains(message);
    }
}
