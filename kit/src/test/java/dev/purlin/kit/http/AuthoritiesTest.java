package dev.purlin.kit.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.kit.provider.Environment;
import java.io.File;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.Map;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuthoritiesTest {
    @TempDir
    Path root;

    @BeforeEach
    void plant() throws Exception {
        for (String name : List.of("bundle", "later-bundle", "system/dropped-in", "own-file", "a/own-a", "b/own-b")) {
            write(root.resolve(name));
        }
        Files.writeString(root.resolve("system/README"), "no certificate");
    }

    @Test
    void withoutVariablesTheFirstBundleTheFoldersAndJavasStoreCount() {
        assertThat(trusted(Map.of()))
                .contains("CN=bundle", "CN=dropped-in")
                .doesNotContain("CN=later-bundle")
                .hasSizeGreaterThan(2);
    }

    @Test
    void eachVariableReplacesOneSource() {
        assertThat(trusted(Map.of("SSL_CERT_FILE", path("own-file"))))
                .contains("CN=own-file", "CN=dropped-in")
                .doesNotContain("CN=bundle");
        assertThat(trusted(Map.of("SSL_CERT_DIR", path("a") + File.pathSeparator + path("b"))))
                .contains("CN=bundle", "CN=own-a", "CN=own-b")
                .doesNotContain("CN=dropped-in");
    }

    @Test
    void withBothVariablesNothingElseIsTrusted() {
        assertThat(trusted(Map.of("SSL_CERT_FILE", path("own-file"), "SSL_CERT_DIR", path("a"))))
                .containsExactly("CN=own-file", "CN=own-a");
    }

    private List<String> trusted(Map<String, String> variables) {
        List<String> bundles = List.of(path("absent"), path("bundle"), path("later-bundle"));
        return Authorities.of(new Environment(variables), bundles, List.of(path("absent"), path("system"))).stream()
                .map(certificate -> certificate.getSubjectX500Principal().getName())
                .toList();
    }

    private String path(String name) {
        return root.resolve(name).toString();
    }

    private static void write(Path file) throws Exception {
        KeyPair keys = KeyPairGenerator.getInstance("EC").generateKeyPair();
        var name = new X500Principal("CN=" + file.getFileName());
        Date now = Date.from(Instant.now());
        byte[] der = new JcaX509v3CertificateBuilder(name, BigInteger.ONE, now, now, name, keys.getPublic())
                .build(new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate()))
                .getEncoded();
        Files.createDirectories(file.getParent());
        Files.writeString(
                file,
                "-----BEGIN CERTIFICATE-----\n%s\n-----END CERTIFICATE-----\n"
                        .formatted(Base64.getMimeEncoder().encodeToString(der)));
    }
}
