package dev.purlin.consul.mesh;

import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class InlineCertificateEntryTest extends TypedEntrySuite {
    InlineCertificateEntryTest() {
        super("InlineCertificate");
    }

    @Override
    protected Scenario scenario(String name) {
        return entry(
                        "inline-certificate",
                        name,
                        "meta: {a: '1'}, certificate: 'public', privateKey: 'very private'",
                        "{PrivateKey: 'very private'}",
                        "{Certificate: 'other'}")
                .updating("{certificate: 'renewed'}")
                .removing("meta");
    }

    @Test
    void noInputIsDropped() {
        fill().verify();
    }
}
