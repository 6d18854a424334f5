package dev.purlin.consul.client;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.http.Authorities;
import dev.purlin.kit.http.Pem;
import dev.purlin.kit.http.Tls;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.text.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the certificates and the key that the settings name. */
final class TlsSettings {
    private record Source(String name, String text) {}

    private TlsSettings() {}

    static Tls of(ConsulSettings settings, Environment environment, boolean https) {
        if (!https) {
            if (settings.insecureHttps().orElse(false)) {
                throw new ProviderException(
                        "insecureHttps has no effect without TLS; set scheme to https, or remove it");
            }
            return Tls.DEFAULT;
        }
        Optional<Source> certificate = source(
                "cert",
                settings.certPem(),
                environment.or(settings.certFile(), "CONSUL_CERT_FILE", "CONSUL_CLIENT_CERT"));
        Optional<Source> key = source(
                "key", settings.keyPem(), environment.or(settings.keyFile(), "CONSUL_KEY_FILE", "CONSUL_CLIENT_KEY"));
        if (certificate.isPresent() != key.isPresent()) {
            throw new ProviderException(
                    "a client certificate needs both certFile (or certPem) and keyFile (or keyPem)");
        }
        List<X509Certificate> authorities = authorities(settings, environment);
        return new Tls(
                () -> authorities.isEmpty() ? Authorities.of(environment) : authorities,
                certificate.map(cert -> Pem.identity(
                        cert.text(), cert.name(), key.get().text(), key.get().name())),
                settings.insecureHttps().orElse(false)
                        || !environment.flag("CONSUL_HTTP_SSL_VERIFY").orElse(true),
                environment.first("CONSUL_TLS_SERVER_NAME").map(name -> name.replaceFirst(":\\d+$", "")),
                List.of());
    }

    private static List<X509Certificate> authorities(ConsulSettings settings, Environment environment) {
        return source("ca", settings.caPem(), environment.or(settings.caFile(), "CONSUL_CA_FILE", "CONSUL_CACERT"))
                .or(() -> environment.or(settings.caPath(), "CONSUL_CAPATH").map(TlsSettings::folder))
                .map(source -> Pem.certificates(source.text(), source.name()))
                .orElse(List.of());
    }

    private static Optional<Source> source(String kind, Optional<String> pem, Optional<String> file) {
        return pem.filter(text -> !text.isEmpty())
                .map(text -> new Source(kind + "Pem", text))
                .or(() -> file.map(path -> new Source(kind + "File", TextFiles.read(path, kind + "File"))));
    }

    private static Source folder(String path) {
        try (Stream<Path> files = Files.walk(Path.of(path), FileVisitOption.FOLLOW_LINKS)) {
            return new Source(
                    "caPath",
                    files.filter(Files::isRegularFile)
                            .map(file -> TextFiles.read(file.toString(), "caPath"))
                            .collect(Collectors.joining("\n")));
        } catch (IOException | UncheckedIOException e) {
            throw new ProviderException("cannot read the folder " + path + ", which caPath names", e);
        }
    }
}
