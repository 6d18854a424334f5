package dev.purlin.consul.client;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.provider.Environment;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where the agent is: an origin or a unix socket, and the path that comes before {@code /v1}. */
record AgentUrl(URI origin, Optional<Path> socket, String prefix) {
    static AgentUrl of(ConsulSettings settings, Environment environment) {
        String scheme = environment
                .or(settings.scheme(), "CONSUL_SCHEME", "CONSUL_HTTP_SCHEME")
                .orElseGet(() -> environment.flag("CONSUL_HTTP_SSL").orElse(false) ? "https" : "http");
        if (!Set.of("http", "https").contains(scheme)) {
            throw new ProviderException("CONSUL_SCHEME or CONSUL_HTTP_SCHEME must be http or https");
        }
        String address = environment
                .or(settings.address(), "CONSUL_ADDRESS", "CONSUL_HTTP_ADDR")
                .orElse("localhost:8500");
        return parse(address, scheme);
    }

    /** An {@code https://} address upgrades the scheme, but {@code http://} never downgrades it. */
    static AgentUrl parse(String typed, String scheme) {
        String text = typed.strip();
        try {
            if (text.startsWith("unix://") && text.length() > "unix://".length()) {
                return new AgentUrl(
                        new URI("http://localhost"), Optional.of(Path.of(text.substring("unix://".length()))), "");
            }
            var url = new URI(text.contains("://") ? text : "http://" + text);
            String own = Objects.toString(url.getScheme(), "").toLowerCase(Locale.ROOT);
            // The URI class finds no host in names with an underscore, which container networks use.
            Matcher authority = Pattern.compile("([\\w.-]*|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?")
                    .matcher(Objects.toString(url.getRawAuthority(), "?"));
            if (own.matches("https?")
                    && authority.matches()
                    && url.getRawQuery() == null
                    && url.getRawFragment() == null
                    && (authority.group(2) == null || Integer.parseInt(authority.group(2)) < 65536)) {
                String host = authority.group(1).isEmpty() ? "localhost" : "";
                var origin = new URI((own.equals("https") ? own : scheme) + "://" + host + url.getRawAuthority());
                return new AgentUrl(origin, Optional.empty(), url.getRawPath().replaceFirst("/+$", ""));
            }
        } catch (URISyntaxException | InvalidPathException e) {
            // The message below does not quote the text, which may hold a password.
        }
        throw new ProviderException("address (or CONSUL_HTTP_ADDR) must be host:port, or a URL such as"
                + " https://consul.example.com:8501 or unix:///run/consul.sock; a user and password go in httpAuth");
    }
}
