package dev.purlin.consul.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.consul.Cluster;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServiceRouterTest extends MeshSuite {
    ServiceRouterTest() {
        super("ConfigEntryServiceRouter", Cluster.real());
    }

    @Override
    protected Scenario scenario(String name) {
        speakHttp(name, name + "-b");
        return entry("service-router", name, """
                        routes: [{match: {http: {pathPrefix: '/a', methods: ['get'], headers: [{name: 'x', present: true}]}},
                                  destination: {prefixRewrite: '/', requestTimeout: '90s', retryOnStatusCodes: [503]}}]""", """
                        {Routes: [{Match: {HTTP: {PathPrefix: '/a', Methods: ['GET'], Header: [{Name: 'x', Present: true}]}},
                                   Destination: {PrefixRewrite: '/', RequestTimeout: '1m30s', RetryOnStatusCodes: [503]}}]}""", "{Routes: []}")
                .updating(
                        "{routes: [{match: {http: {queryParams: [{name: 'q', exact: '1'}]}}}, {destination: {numRetries: 2}}]}")
                .removing("routes")
                .without(Scenario.Part.EDIT_THAT_STAYS, "the routes are one value");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {match: {http: {pathPrefix: 'a'}}} | routes[0].match.http.pathPrefix must start with a slash
            {match: {http: {pathPrefix: '/a', pathRegex: 'a'}}} | pathRegex cannot be combined with pathPrefix
            {match: {http: {headers: [{name: 'x'}]}}} | set one of exact, prefix, suffix, regex, present
            {match: {http: {queryParams: [{exact: 'x'}]}}} | queryParams[0].name is required
            {destination: {prefixRewrite: '/'}} | prefixRewrite needs a pathPrefix or pathExact
            {destination: {idleTimeout: 'soon'}} | idleTimeout must be a duration
            """)
    void mistakesAreRefusedAtPreview(String route, String message) {
        assertThat(problems("{routes: [" + route + "]}"))
                .singleElement()
                .asString()
                .contains(message);
    }
}
