package dev.purlin.consul.mesh;

import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class JwtProviderEntryTest extends TypedEntrySuite {
    JwtProviderEntryTest() {
        super("JwtProvider");
    }

    @Override
    protected Scenario scenario(String name) {
        return entry(
                        "jwt-provider",
                        name,
                        "issuer: 'idp', audiences: ['a'], jsonWebKeySet: {remote: {uri: 'https://idp.test', cacheDuration: '90s'}}",
                        "{Issuer: 'idp', ClockSkewSeconds: 30}",
                        "{Issuer: 'other'}")
                .updating("{issuer: 'new'}")
                .removing("audiences");
    }

    @Test
    void noInputIsDropped() {
        fill().with("{'*.jwks': 'e30='}")
                .exclusive("*.local", "*.remote")
                .exclusive("*.jwks", "*.local.filename")
                .exclusive("*.caCertificateProviderInstance", "*.trustedCa")
                .exclusive("*.trustedCa.filename", "*.environmentVariable", "*.inlineString")
                .exclusive("locations.header", "locations.queryParam", "locations.cookie")
                .named("{jsonWebKeySet: 'JSONWebKeySet'}")
                .named(
                        "{'*.jwks': 'JWKS', '*.uri': 'URI', '*.useSni': 'UseSNI', '*.jwksCluster': 'JWKSCluster', '*.tlsCertificates': 'TLSCertificates', '*.trustedCa': 'TrustedCA'}")
                .verify();
    }
}
