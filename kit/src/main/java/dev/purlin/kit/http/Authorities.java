package dev.purlin.kit.http;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.text.TextFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** The authorities that a machine trusts, found where Go programs find them, so that an existing setup keeps working. */
public final class Authorities {
    private static final List<String> BUNDLES = List.of(
            "/etc/ssl/certs/ca-certificates.crt",
            "/etc/pki/tls/certs/ca-bundle.crt",
            "/etc/ssl/ca-bundle.pem",
            "/etc/pki/tls/cacert.pem",
            "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",
            "/etc/ssl/cert.pem");
    private static final List<String> FOLDERS = List.of("/etc/ssl/certs", "/etc/pki/tls/certs");

    private Authorities() {}

    public static List<X509Certificate> of(Environment environment) {
        return of(environment, BUNDLES, FOLDERS);
    }

    /** Each variable replaces one of the system's two sources. Java's own store goes too once both are set. */
    static List<X509Certificate> of(Environment environment, List<String> bundles, List<String> systemFolders) {
        Optional<String> file = environment.first("SSL_CERT_FILE");
        Optional<String> folders = environment.first("SSL_CERT_DIR");
        var found = new LinkedHashSet<X509Certificate>();
        if (file.isPresent()) {
            found.addAll(Pem.certificates(TextFiles.read(file.get(), "SSL_CERT_FILE"), "SSL_CERT_FILE"));
        } else {
            bundles.stream()
                    .map(Path::of)
                    .filter(Files::isReadable)
                    .findFirst()
                    .ifPresent(bundle -> found.addAll(inFile(bundle)));
        }
        folders.map(Pattern.compile(File.pathSeparator)::splitAsStream)
                .orElseGet(systemFolders::stream)
                .forEach(folder -> found.addAll(inFolder(folder)));
        if (file.isEmpty() || folders.isEmpty()) {
            found.addAll(inJava());
        }
        return List.copyOf(found);
    }

    private static List<X509Certificate> inFolder(String folder) {
        try (Stream<Path> files = Files.list(Path.of(folder))) {
            return files.filter(Files::isRegularFile)
                    .flatMap(file -> inFile(file).stream())
                    .toList();
        } catch (IOException absent) {
            return List.of();
        }
    }

    /** Such folders hold other files too. */
    private static List<X509Certificate> inFile(Path file) {
        try {
            return Pem.certificates(TextFiles.read(file.toString(), "SSL_CERT_DIR"), "SSL_CERT_DIR");
        } catch (ProviderException noCertificate) {
            return List.of();
        }
    }

    private static List<X509Certificate> inJava() {
        try {
            var factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init((KeyStore) null);
            return List.of(((X509TrustManager) factory.getTrustManagers()[0]).getAcceptedIssuers());
        } catch (GeneralSecurityException e) {
            throw new ProviderException("Java's store of authorities cannot be read: " + e.getMessage(), e);
        }
    }
}
