package dev.purlin.proxmox.client;

import dev.purlin.kit.Environment;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.TextFiles;
import dev.purlin.kit.http.Pem;
import dev.purlin.kit.http.Tls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which servers are trusted. Authorities are found as Go programs find them, so that an existing setup keeps working. */
public final class Trust {
    private static final List<String> VERSIONS = List.of("1.0", "1.1", "1.2", "1.3");
    private static final List<String> SYSTEM_BUNDLES = List.of(
            "/etc/ssl/certs/ca-certificates.crt",
            "/etc/pki/tls/certs/ca-bundle.crt",
            "/etc/ssl/ca-bundle.pem",
            "/etc/ssl/cert.pem");

    private Trust() {}

    static Tls of(ProxmoxSettings settings, Environment environment) {
        return of(settings.minTls(), settings.insecure().orElse(false), environment);
    }

    public static Tls of(Optional<String> minTls, boolean insecure, Environment environment) {
        int oldest = VERSIONS.indexOf(minTls.orElse("1.3"));
        if (oldest < 0) {
            throw new ProviderException("minTls (or PROXMOX_VE_MIN_TLS) must be one of " + String.join(", ", VERSIONS));
        }
        return new Tls(
                () -> authorities(environment),
                Optional.empty(),
                insecure,
                Optional.empty(),
                VERSIONS.stream()
                        .skip(oldest)
                        .map(version -> "TLSv" + version.replace(".0", ""))
                        .toList());
    }

    /** Each variable replaces one of the system's two sources, so the system's authorities go only if both are set. */
    static List<X509Certificate> authorities(Environment environment) {
        Optional<String> file = environment.first("SSL_CERT_FILE");
        Optional<String> folders = environment.first("SSL_CERT_DIR");
        var found = new ArrayList<X509Certificate>();
        file.ifPresent(name -> found.addAll(Pem.certificates(TextFiles.read(name, "SSL_CERT_FILE"), "SSL_CERT_FILE")));
        folders.stream().flatMap(Pattern.compile(":")::splitAsStream).forEach(folder -> found.addAll(inFolder(folder)));
        if (file.isEmpty() || folders.isEmpty()) {
            SYSTEM_BUNDLES.stream()
                    .map(Path::of)
                    .filter(Files::isReadable)
                    .findFirst()
                    .ifPresent(bundle -> found.addAll(inFile(bundle)));
        }
        return found;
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
}
