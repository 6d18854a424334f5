package dev.purlin.consul.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.consul.Cluster;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServiceResolverTest extends MeshSuite {
    ServiceResolverTest() {
        super("ConfigEntryServiceResolver", Cluster.real());
    }

    @Override
    protected Scenario scenario(String name) {
        return entry("service-resolver", name, """
                        connectTimeout: '90s', defaultSubset: 'v2', failovers: [{subsetName: '*', datacenters: ['dc3', 'dc2']}],
                        subsets: [{name: 'v2', filter: 'Service.Meta.v == 2', onlyPassing: true}, {name: 'v1', filter: '', onlyPassing: false}]""", """
                        {ConnectTimeout: '1m30s', DefaultSubset: 'v2', Failover: {'*': {Datacenters: ['dc3', 'dc2']}},
                         Subsets: {v1: {}, v2: {Filter: 'Service.Meta.v == 2', OnlyPassing: true}}}""", "{DefaultSubset: 'v1'}")
                .updating("{failovers: [], redirects: [{datacenter: 'dc2'}]}")
                .removing("connectTimeout", "defaultSubset", "subsets");
    }

    @Test
    void aNameIsEnough() {
        String inputs = "{name: '%s'}".formatted(unique());
        Managed entry = cluster.plugin().create(token, inputs);
        assertThat(entry.refresh()).isTrue();
        assertThat(entry.preview(inputs).changes()).isEmpty();
    }

    @Test
    void aNestedFieldThatTheServerLacksIsNamed() {
        Cluster.assumeBefore("1.13");
        assertThatThrownBy(() -> cluster.plugin()
                        .create(token, "{failovers: [{subsetName: '*', targets: [{datacenter: 'dc2'}]}]}"))
                .hasMessageContaining("failovers.targets needs Consul 1.14 or later");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {connectTimeout: '15'} | connectTimeout must be a duration with a unit
            {defaultSubset: 'v1'} | defaultSubset must be the name of one of subsets
            {failovers: [{subsetName: 'v1', service: 'b'}]} | failovers must each have a subsetName
            {redirects: [{service: 'a'}], failovers: [{subsetName: '*', service: 'b'}]} | failovers cannot be combined with redirects
            {redirects: [{service: 'a'}, {service: 'b'}]} | redirects takes one element at most
            {redirects: [{service: 'a', peer: 'p', datacenter: 'd'}]} | redirects[0].datacenter cannot be combined with peer
            {loadBalancers: [{policy: 'random', hashPolicies: [{sourceIp: true}]}]} | needs policy to be ring_hash or maglev
            {loadBalancers: [{policy: 'maglev', hashPolicies: [{field: 'header'}]}]} | fieldValue and field must be set together
            """)
    void mistakesAreRefusedAtPreview(String inputs, String message) {
        assertThat(problems(inputs)).singleElement().asString().contains(message);
    }
}
