package dev.purlin.consul.mesh;

import static dev.purlin.consul.mesh.ConfigEntryTest.inputs;
import static dev.purlin.consul.mesh.ConfigEntryTest.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulFill;
import dev.purlin.kit.value.Value;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Relay;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Kinds and fields that Consul 1.7 lacks, with values that a real server would check against other objects. */
class NewerEntriesTest {
    private static final String ENTRY = MeshSuite.token("ConfigEntry");
    private static final String DEFAULTS = MeshSuite.token("ConfigEntryServiceDefaults");
    private static final String RESOLVER = MeshSuite.token("ConfigEntryServiceResolver");
    private static final String ROUTER = MeshSuite.token("ConfigEntryServiceRouter");
    private static final String SPLITTER = MeshSuite.token("ConfigEntryServiceSplitter");

    @RegisterExtension
    final Cluster cluster = Cluster.of(MeshSuite.standIn());

    @Test
    void everyFieldOfConfigEntryArrivesAndComesBack() {
        ConsulFill.of(cluster, ENTRY)
                .with("{kind: 'service-defaults', configJson: " + json("{ExternalSNI: 'sni{n}'}") + "}")
                .named("{configJson: 'body'}")
                .importedBy(entry -> ConsulFill.tenancy(entry) + "service-defaults/"
                        + entry.output("name").text())
                .verify();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            mesh | mesh | {TransparentProxy: {MeshDestinationsOnly: true}}
            exported-services | eu | {Services: [{Name: 'web'}]}
            tcp-route | db | {Services: [{Name: 'db', Namespace: 'default', Partition: 'default'}]}
            """)
    void kindsWithRulesOfTheirOwnImportWithoutAChange(String kind, String name, String body) {
        cluster.plugin().create(ENTRY, inputs(kind, name, body));
        Managed imported = cluster.plugin().importing(ENTRY, kind + "/" + name);
        assertThat(imported.id()).isEqualTo(kind + "-" + name);
        assertThat(imported.preview(inputs(kind, name, body)).changes()).isEmpty();
    }

    @Test
    void aPrivateKeyMakesTheBodySecret() {
        Plugin plugin = cluster.plugin();
        String inputs = inputs("inline-certificate", "tls", "{Certificate: 'public', PrivateKey: 'the-private-key'}");
        Managed entry = plugin.create(ENTRY, inputs);
        assertThat(List.of(
                        entry.output("configJson"),
                        entry.state().inputs().get("configJson"),
                        plugin.importing(ENTRY, "inline-certificate/tls").output("configJson"),
                        plugin.invoke(
                                        "consul:index/getConfigEntry:getConfigEntry",
                                        "{kind: 'inline-certificate', name: 'tls'}")
                                .get("configJson")))
                .allMatch(Value::hasSecret);

        cluster.relay.intercept((request, consul) -> Relay.Answer.text(500, "cannot parse the-private-key"));
        assertThatThrownBy(() -> cluster.plugin().create(ENTRY, inputs)).hasMessageContaining("cannot parse [secret]");
    }

    @Test
    void everyFieldOfDefaultsArrivesAndComesBack() {
        ConsulFill.of(cluster, DEFAULTS)
                .exclusive("upstreamConfigs", "destinations")
                .freeText("envoyExtensions.arguments")
                .named("""
                        {transparentProxies: 'TransparentProxy', mutualTlsMode: 'MutualTLSMode', '*.meshGateways': 'MeshGateway',
                         exposes: 'Expose', externalSni: 'ExternalSNI', upstreamConfigs: 'UpstreamConfig', destinations: 'Destination',
                         '*.passiveHealthChecks': 'PassiveHealthCheck', '*.envoyListenerJson': 'EnvoyListenerJSON'}""")
                .verify();
    }

    @Test
    void everyOptionalFieldIsOptional() {
        String inputs =
                "{protocol: 'tcp', exposes: [], upstreamConfigs: [{overrides: [{name: 'db'}], defaults: [{passiveHealthChecks: [{maxFailures: 2}]}]}]}";
        Managed entry = cluster.plugin().create(DEFAULTS, inputs);
        entry.refresh();
        assertThat(entry.preview(inputs).changes()).isEmpty();
        assertThat(cluster.relay.writes().get(0).json().path("UpstreamConfig"))
                .isEqualTo(Props.json("{Overrides: [{Name: 'db'}], Defaults: {PassiveHealthCheck: {MaxFailures: 2}}}"));
    }

    @Test
    void everyFieldOfResolverArrivesAndComesBack() {
        ConsulFill.of(cluster, RESOLVER)
                .single("subsets", "failovers")
                .with("{'subsets.name': 'v1', defaultSubset: 'v1', 'failovers.subsetName': 'v1', '*.field': 'cookie'}")
                .exclusive("redirects", "failovers")
                .exclusive(
                        "redirects.peer",
                        "redirects.samenessGroup",
                        "redirects.serviceSubset redirects.partition redirects.datacenter")
                .exclusive(
                        "failovers.targets",
                        "failovers.samenessGroup",
                        "failovers.service failovers.serviceSubset failovers.datacenters")
                .exclusive("*.targets.peer", "*.targets.serviceSubset *.targets.partition *.targets.datacenter")
                .exclusive("*.field *.fieldValue *.cookieConfigs", "*.sourceIp")
                .exclusive("*.session", "*.ttl")
                .variant("{'*.policy': 'ring_hash', '*.leastRequestConfigs': null}")
                .variant("{'*.policy': 'least_request', '*.ringHashConfigs': null, '*.hashPolicies': null}")
                .named("""
                        {subsets: 'Subsets.{name}', failovers: 'Failover.{subsetName}', redirects: 'Redirect',
                         loadBalancers: 'LoadBalancer', '*.ringHashConfigs': 'RingHashConfig', '*.cookieConfigs': 'CookieConfig',
                         '*.leastRequestConfigs': 'LeastRequestConfig', '*.sourceIp': 'SourceIP', '*.ttl': 'TTL'}""")
                .verify();
    }

    @Test
    void everyFieldOfRouterArrivesAndComesBack() {
        ConsulFill.of(cluster, ROUTER)
                .with("{'*.pathExact': '/e{n}', '*.pathPrefix': '/p{n}'}")
                .exclusive("*.pathExact", "*.pathPrefix *.prefixRewrite", "*.pathRegex")
                .exclusive("*.headers.present", "*.headers.exact", "*.prefix", "*.suffix", "*.headers.regex")
                .freeText("*.exact", "*.add", "*.set")
                .exclusive("*.queryParams.present", "*.queryParams.exact", "*.queryParams.regex")
                .named(
                        "{'*.http': 'HTTP', '*.headers': 'Header', '*.queryParams': 'QueryParam', '*.retryOns': 'RetryOn', '*.removes': 'Remove'}")
                .verify();
    }

    @Test
    void aHeaderToSetIsNotAdded() {
        cluster.plugin().create(ROUTER, "{name: 'web', routes: [{destination: {requestHeaders: {set: {a: 'b'}}}}]}");
        assertThat(cluster.api.get("config/service-router/web").at("/Routes/0/Destination/RequestHeaders"))
                .isEqualTo(Props.json("{Set: {a: 'b'}}"));
    }

    @Test
    void everyFieldOfSplitterArrivesAndComesBack() {
        ConsulFill.of(cluster, SPLITTER)
                .with("{'splits.weight': 50}")
                .named("{'*.removes': 'Remove'}")
                .verify();
    }

    @Test
    void theArgumentsOfAChangedExtensionKeepTheirTypes() {
        cluster.api.put(
                "config",
                "{Kind: 'service-defaults', Name: 'web', Protocol: 'http', EnvoyExtensions: [{Name: 'x', Arguments: {Limit: 5, Rules: {a: 1}}}]}");
        Managed entry = cluster.plugin().importing(DEFAULTS, "web");

        entry.up(
                "{name: 'web', protocol: 'http', exposes: [], envoyExtensions: [{name: 'x', required: true, arguments: {Limit: '5', Rules: '{\"a\":1}'}}]}");

        assertThat(cluster.api.get("config/service-defaults/web").at("/EnvoyExtensions/0"))
                .isEqualTo(
                        Props.json(
                                "{Name: 'x', Required: true, Arguments: {Limit: 5, Rules: {a: 1}}, ConsulVersion: '', EnvoyVersion: ''}"));
    }
}
