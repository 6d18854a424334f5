package dev.purlin.consul.mesh;

import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class ApiGatewayEntryTest extends TypedEntrySuite {
    ApiGatewayEntryTest() {
        super("ApiGateway");
    }

    @Override
    protected Scenario scenario(String name) {
        return entry(
                        "api-gateway",
                        name,
                        "meta: {a: '1'}, listeners: [{name: 'a', port: 443, protocol: 'http', tls: {certificates: [{name: 'web'}]}}]",
                        "{Meta: {a: '1'}}",
                        "{Listeners: []}")
                .updating("{listeners: [{name: 'a', port: 80, protocol: 'http'}]}")
                .removing("meta");
    }

    @Test
    void noInputIsDropped() {
        fill().named("{tls: 'TLS'}")
                .named(
                        "{'*.tls': 'TLS', '*.sds': 'SDS', '*.tlsMinVersion': 'TLSMinVersion', '*.tlsMaxVersion': 'TLSMaxVersion'}")
                .named("{'*.maxRequestHeadersKb': 'MaxRequestHeadersKB'}")
                .verify();
    }
}
