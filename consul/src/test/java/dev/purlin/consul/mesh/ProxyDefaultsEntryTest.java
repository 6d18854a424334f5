package dev.purlin.consul.mesh;

import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class ProxyDefaultsEntryTest extends TypedEntrySuite {
    ProxyDefaultsEntryTest() {
        super("ProxyDefaults");
    }

    @Override
    protected Scenario scenario(String name) {
        return alone(
                "proxy-defaults/global",
                entry(
                                "proxy-defaults",
                                "global",
                                "meta: {a: '1'}, meshGateway: {mode: 'local'}",
                                "{MeshGateway: {Mode: 'local'}}",
                                "{MeshGateway: {Mode: 'none'}}")
                        .updating("{meshGateway: {mode: 'remote'}}")
                        .removing("meta"));
    }

    @Test
    void noInputIsDropped() {
        fill().except("it has one value", "name")
                .freeText("config")
                .exclusive("*.jsonFormat", "*.textFormat")
                .named("{mutualTlsMode: 'MutualTLSMode'}")
                .named("{'*.jsonFormat': 'JSONFormat'}")
                .verify();
    }
}
