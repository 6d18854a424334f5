package dev.purlin.consul.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulFill;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServiceIntentionsTest extends MeshSuite {
    private static final String PATH = "config/service-intentions/db";

    ServiceIntentionsTest() {
        super("ConfigEntryServiceIntentions", standIn());
    }

    @Override
    protected Scenario scenario(String name) {
        return entry("service-intentions", name, """
                        meta: {team: 'a'}, sources: [{name: '*', action: 'deny', namespace: 'default'}, {name: 'web', permissions: [
                          {action: 'allow', https: [{methods: ['GET'], pathPrefix: '/admin', headers: [{name: 'x-role', exact: 'admin'}]}]}]}]""", """
                        {Sources: [{Name: 'web', Namespace: 'default', Partition: 'default', Precedence: 9, Type: 'consul', Permissions: [
                           {Action: 'allow', HTTP: {Methods: ['GET'], PathPrefix: '/admin', Header: [{Name: 'x-role', Exact: 'admin'}]}}]},
                          {Name: '*', Namespace: 'default', Partition: 'default', Precedence: 8, Type: 'consul', Action: 'deny'}]}""", "{Sources: [{Name: '*', Action: 'allow'}]}")
                .updating(
                        "{sources: [{name: 'web', action: 'allow', precedence: 1}, {name: 'web', peer: 'east', action: 'deny'}]}")
                .removing("meta")
                // An import cannot tell that a source spelled out the default namespace.
                .unreadable("sources");
    }

    @Test
    void everyFieldArrivesAndComesBack() {
        ConsulFill.of(cluster, token)
                .with("{'*.pathExact': '/e{n}', '*.pathPrefix': '/p{n}'}")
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
    void theTenancyThatConsulFillsInIsNoChange() {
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
