package dev.purlin.consul.mesh;

import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class IngressGatewayEntryTest extends TypedEntrySuite {
    IngressGatewayEntryTest() {
        super("IngressGateway");
    }

    @Override
    protected Scenario scenario(String name) {
        return entry(
                        "ingress-gateway",
                        name,
                        "meta: {a: '1'}, listeners: [{port: 80, services: [{name: 'web'}]}]",
                        "{Listeners: [{Port: 80, Protocol: 'tcp', Services: [{Name: 'web'}]}]}",
                        "{Listeners: []}")
                .updating("{listeners: [{port: 81, services: [{name: 'web'}]}]}")
                .removing("meta");
    }

    @Test
    void noInputIsDropped() {
        fill().with("{'listeners.protocol': 'http'}")
                .staying("several services need it", "listeners.protocol")
                .named("{tls: 'TLS'}")
                .named(
                        "{'*.tls': 'TLS', '*.sds': 'SDS', '*.tlsMinVersion': 'TLSMinVersion', '*.tlsMaxVersion': 'TLSMaxVersion'}")
                .named("{'*.removes': 'Remove'}")
                .verify();
    }
}
