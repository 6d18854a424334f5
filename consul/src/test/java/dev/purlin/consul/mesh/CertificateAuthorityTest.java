package dev.purlin.consul.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulFill;
import dev.purlin.kit.value.Value;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import java.util.List;
import org.junit.jupiter.api.Test;

class CertificateAuthorityTest extends MeshSuite {
    private static final String PATH = "connect/ca/configuration";
    private static final String JSON = "'{\"RotationPeriod\": \"2160h\",  \"LeafCertTTL\": \"%s\"}'";

    CertificateAuthorityTest() {
        super("CertificateAuthority", Cluster.real());
    }

    private static String inputs(String ttl) {
        return "{connectProvider: 'consul', configJson: " + JSON.formatted(ttl) + "}";
    }

    private String leafTtl() {
        return api.get(PATH).at("/Config/LeafCertTTL").asText();
    }

    @Override
    protected Scenario scenario(String name) {
        return new Scenario(token, inputs("48h"))
                .storedAs(authority -> assertThat(leafTtl()).isEqualTo("48h"))
                .updating(inputs("24h"))
                .drifting(authority -> api.put(PATH, "{Provider: 'consul', Config: {LeafCertTTL: '12h'}}"))
                .outlivesDelete()
                .without(Scenario.Part.REMOVAL, "one of the two forms is required")
                .without(Scenario.Part.REPLACEMENT, "every change is made in place")
                .without(Scenario.Part.OUTSIDE_DELETION, "there is always a configuration")
                .without(Scenario.Part.EDIT_THAT_STAYS, "the configuration is one value");
    }

    @Test
    void everyFieldArrivesAndComesBack() {
        ConsulFill.of(cluster, token)
                .with("{connectProvider: 'consul', configJson: %s, config: {LeafCertTTL: '2{n}h'}}"
                        .formatted(JSON.formatted("1{n}h")))
                .exclusive("config", "configJson")
                .named("{connectProvider: 'Provider', configJson: 'Config'}")
                .verify();
    }

    @Test
    void respacedJsonIsNoChangeAndBothFormsAreSecret() {
        Managed authority = cluster.plugin().create(token, inputs("48h"));
        authority.refresh();
        assertThat(authority.output("configJson").text()).contains(",  ");
        assertThat(authority.preview(inputs("48h").replace(",  ", ",")).changes())
                .isEmpty();
        assertThat(List.of(
                        authority.output("configJson"),
                        authority.output("config"),
                        authority.state().inputs().get("configJson")))
                .allMatch(Value::hasSecret);
    }

    @Test
    void aProgramCanChangeFromOneFormToTheOther() {
        Managed authority = cluster.plugin().create(token, inputs("48h"));
        authority.up("{connectProvider: 'consul', config: {LeafCertTTL: '36h'}}");
        assertThat(api.get(PATH).path("Config")).isEqualTo(Props.json("{LeafCertTTL: '36h'}"));
        authority.up(inputs("48h"));
        assertThat(leafTtl()).isEqualTo("48h");
        assertThat(problems("{connectProvider: 'consul'}"))
                .singleElement()
                .asString()
                .contains("set one of configJson, config");
    }
}
