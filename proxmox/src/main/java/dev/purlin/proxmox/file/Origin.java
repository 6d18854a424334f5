package dev.purlin.proxmox.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.http.Http;
import dev.purlin.kit.http.Request;
import dev.purlin.kit.http.Tls;
import dev.purlin.kit.http.TransportFailure;
import dev.purlin.kit.provider.Environment;
import dev.purlin.proxmox.client.Proxmox;
import dev.purlin.proxmox.client.Trust;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The server behind a {@code sourceFile} that is a URL. It gets none of the provider's credentials. */
final class Origin {
    private static final int MOST_REDIRECTS = 10;

    private record Answer(Optional<String> redirect, Version version) {}

    private interface Body {
        long read(InputStream in, long size) throws IOException;
    }

    private final Proxmox proxmox;
    private final UploadedFile.SourceFile source;

    Origin(Proxmox proxmox, UploadedFile.SourceFile source) {
        this.proxmox = proxmox;
        this.source = source;
    }

    static String fileName(String url) {
        String encoded = FileName.inUrl(url);
        try {
            return URLDecoder.decode(encoded.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException strayPercentSign) {
            return encoded;
        }
    }

    Version version() {
        return ask("HEAD", (in, size) -> size);
    }

    Version download(OutputStream out, Progress progress) {
        return ask("GET", (in, size) -> progress.copy("downloading " + source.ownName(), in, size, out));
    }

    private Version ask(String method, Body body) {
        URI url = resolve(URI.create(""), source.path());
        for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
            Answer answer = ask(method, url, body);
            if (answer.redirect().isEmpty()) {
                return answer.version();
            }
            url = resolve(url, answer.redirect().get());
        }
        throw new ProviderException("sourceFile.path redirects more than " + MOST_REDIRECTS + " times");
    }

    private Answer ask(String method, URI url, Body body) {
        URI origin = URI.create(url.getScheme() + "://" + url.getRawAuthority().replaceFirst(".*@", ""));
        String target = (url.getRawPath().isEmpty() ? "/" : url.getRawPath())
                + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery());
        List<Map.Entry<String, String>> login = Stream.ofNullable(url.getUserInfo())
                .map(user -> Map.entry(
                        "Authorization", "Basic " + Base64.getEncoder().encodeToString(user.getBytes(UTF_8))))
                .toList();
        Environment environment = proxmox.environment();
        Tls tls = Trust.of(source.minTls().filter(text -> !text.isEmpty()), source.insecure(), environment);
        var request = new Request(
                method, target, login, Optional.empty(), proxmox.requests().patience());
        try {
            return new Http(origin, Optional.empty(), tls, environment).send(request, (status, reason, headers, in) -> {
                if (status / 100 == 3 && headers.containsKey("Location")) {
                    return new Answer(Optional.ofNullable(headers.get("Location")), Version.UNKNOWN);
                }
                if (status != 200) {
                    throw new ProviderException(
                            origin + " answered " + status + " " + reason + "; check sourceFile.path");
                }
                String length = headers.getOrDefault("Content-Length", "");
                long size = body.read(in, length.matches("\\d{1,18}") ? Long.parseLong(length) : -1);
                String tag = headers.getOrDefault("ETag", "").replaceAll("^W/|\"", "");
                return new Answer(
                        Optional.empty(),
                        new Version(modified(headers.getOrDefault("Last-Modified", "")), tag, size, ""));
            });
        } catch (TransportFailure e) {
            String mend =
                    e.stage() == TransportFailure.Stage.TLS ? "; see sourceFile.minTls and sourceFile.insecure" : "";
            throw new ProviderException("cannot fetch sourceFile.path: " + e.getMessage() + mend, e);
        }
    }

    /** Messages leave the URL out, since it may hold a password or a signature. */
    private static URI resolve(URI base, String location) {
        try {
            URI url = base.resolve(new URI(location.replace(" ", "%20")));
            if (url.getRawAuthority() != null && String.valueOf(url.getScheme()).matches("https?")) {
                return url;
            }
        } catch (URISyntaxException e) {
            // It is refused below.
        }
        throw new ProviderException(
                "sourceFile.path is, or redirects to, something other than a valid HTTP or HTTPS URL");
    }

    private static String modified(String header) {
        try {
            return Instant.from(DateTimeFormatter.RFC_1123_DATE_TIME.parse(header))
                    .toString();
        } catch (DateTimeParseException e) {
            return "";
        }
    }
}
