package dev.purlin.consul.mesh;

import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class FileSystemCertificateEntryTest extends TypedEntrySuite {
    FileSystemCertificateEntryTest() {
        super("FileSystemCertificate");
    }

    @Override
    protected Scenario scenario(String name) {
        return entry(
                        "file-system-certificate",
                        name,
                        "meta: {a: '1'}, certificate: '/a.pem', privateKey: '/a.key'",
                        "{PrivateKey: '/a.key'}",
                        "{Certificate: '/other'}")
                .updating("{certificate: '/b.pem'}")
                .removing("meta");
    }

    @Test
    void noInputIsDropped() {
        fill().verify();
    }
}
