package dev.purlin.consul.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulFill;
import dev.purlin.consul.ConsulSuite;
import dev.purlin.consul.standin.QueryRoutes;
import dev.purlin.consul.standin.StandIn;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class PreparedQueryTest extends ConsulSuite {
    private static final String TOKEN = "consul:index/preparedQuery:PreparedQuery";

    private final String name = unique();

    @Override
    protected Scenario scenario(String unique) {
        return new Scenario(TOKEN, """
                {name: '%s', service: 'db', tags: ['b', 'a'], onlyPassing: true, storedToken: 'stored', dns: {ttl: '90s'},
                 failover: {nearestN: 2}, template: {type: 'name_prefix_match', regexp: ''}}""".formatted(unique))
                .storedAs(query -> {
                    JsonNode stored = api.get("query/" + query.id()).path(0);
                    assertThat(stored.path("Name").asText()).isEqualTo(unique);
                    assertThat(stored.path("Token").asText()).isEqualTo("stored");
                    assertThat(stored.at("/Service/Service").asText()).isEqualTo("db");
                    assertThat(stored.at("/Service/Failover/NearestN").asInt()).isEqualTo(2);
                    assertThat(query.output("storedToken")).isInstanceOf(Value.Hidden.class);
                })
                .updating("{name: '%s-renamed', failover: {datacenters: ['dc2']}, dns: {}}".formatted(unique))
                .removing("tags", "onlyPassing", "storedToken", "dns", "failover", "template")
                .replacing("{datacenter: 'dc1'}")
                .drifting(query -> api.send(
                        "PUT",
                        "query/" + query.id(),
                        Json.bytes(Props.json("{Name: '%s', Service: {Service: 'other'}}".formatted(unique)))))
                .deletedBy(query -> api.delete("query/" + query.id()));
    }

    private String query(String more) {
        return "{name: '%s', service: 'db', %s}".formatted(name, more);
    }

    @Test
    void aStoredTokenThatConsulHidesIsNeitherDriftNorLost() {
        String rules = "query_prefix \"\" { policy = \"write\" }";
        Managed own = cluster.pluginAllowed(rules).create(TOKEN, query("storedToken: 'stored'"));

        own.refresh();
        assertThat(own.up(query("storedToken: 'stored', near: '_ip'")).changes())
                .containsOnlyKeys("near");
        Managed imported = cluster.pluginAllowed(rules).importing(TOKEN, own.id());
        assertThatThrownBy(() -> imported.up(query(""))).hasMessageContaining("storedToken");
        assertThat(api.get("query/" + own.id()).at("/0/Token").asText()).isEqualTo("stored");
        assertThatThrownBy(own.in(cluster.pluginAllowed(""))::refresh).hasMessageContaining("Permission denied");
    }

    @Test
    void aLostReplyFindsTheNewQueryButNeverAnOlderOne() {
        Relay.Interceptor lose = (request, consul) ->
                consul.apply(request).status() > 0 ? Relay.Answer.DROP : Relay.Answer.text(418, "");
        cluster.relay.intercept(1, request -> request.method().equals("POST"), lose);
        Managed first = cluster.plugin().create(TOKEN, query(""));
        assertThat(api.get("query/" + first.id()).at("/0/Name").asText()).isEqualTo(name);

        cluster.relay.intercept(1, request -> request.method().equals("POST"), lose);
        assertThatThrownBy(() -> cluster.plugin().create(TOKEN, query(""))).hasMessageContaining("already exists");
    }

    @Test
    void failoverTargetsNeedANewerConsulAndExcludeDatacenters() {
        Managed query = cluster.plugin().resource(TOKEN);

        assertThat(query.problems(query("failover: {nearestN: 1, targets: [{peer: 'p'}]}")))
                .singleElement()
                .asString()
                .contains("cannot be combined");
        Cluster.assumeBefore("1.13");
        assertThatThrownBy(() -> query.up(query("failover: {targets: [{peer: 'p'}]}")))
                .hasMessageContaining("failover.targets needs Consul 1.13");
    }

    @Test
    void noInputIsDropped() {
        try (Cluster current = Cluster.of(QueryRoutes.install(new StandIn()))) {
            ConsulFill.of(current, TOKEN)
                    .freeText("tags")
                    .exclusive("failover.targets", "failover.nearestN failover.datacenters")
                    .named("""
                            {service: 'Service.Service', tags: 'Service.Tags', near: 'Service.Near', connect: 'Service.Connect',
                             onlyPassing: 'Service.OnlyPassing', ignoreCheckIds: 'Service.IgnoreCheckIDs',
                             nodeMeta: 'Service.NodeMeta', serviceMeta: 'Service.ServiceMeta', failover: 'Service.Failover',
                             dns: 'DNS', 'dns.ttl': 'TTL', storedToken: 'Token'}""")
                    .verify();
        }
    }
}
