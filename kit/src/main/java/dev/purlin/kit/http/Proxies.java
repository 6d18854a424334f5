package dev.purlin.kit.http;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.text.IpRanges;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.apache.hc.core5.http.HttpHost;

/** The proxy that the usual variables name for a server, by the rules that Go programs follow. */
final class Proxies {
    private Proxies() {}

    static Optional<HttpHost> choose(URI server, Environment environment) {
        String variable = server.getScheme() + "_proxy";
        String exempt = environment.first("NO_PROXY", "no_proxy").orElse("");
        String host = server.getRawAuthority().replaceFirst(":\\d+$", "").toLowerCase(Locale.ROOT);
        if (host.equals("localhost")
                || host.equals("[::1]")
                || host.matches("127(\\.\\d+){3}")
                || Arrays.stream(exempt.split(",")).anyMatch(entry -> covers(entry.strip(), host, server.getPort()))) {
            return Optional.empty();
        }
        return environment.first(variable.toUpperCase(Locale.ROOT), variable).map(text -> {
            try {
                URI proxy = new URI(text.contains("://") ? text : "http://" + text);
                if (proxy.getHost() != null
                        && proxy.getUserInfo() == null
                        && proxy.getScheme().equals("http")) {
                    return new HttpHost("http", proxy.getHost(), proxy.getPort());
                }
            } catch (URISyntaxException e) {
                // The message below does not quote the text, which may hold a password.
            }
            throw new ProviderException(variable.toUpperCase(Locale.ROOT) + " must be an http:// proxy without a login;"
                    + " otherwise add " + host + " to NO_PROXY");
        });
    }

    private static boolean covers(String entry, String host, int port) {
        if (entry.contains("/")) {
            return IpRanges.network(entry)
                    .flatMap(range ->
                            IpRanges.address(host.replaceAll("[\\[\\]]", "")).filter(range::contains))
                    .isPresent();
        }
        String name = entry.toLowerCase(Locale.ROOT)
                .replaceFirst(":" + port + "$", "")
                .replaceFirst("^\\*\\.", ".");
        return entry.equals("*")
                || host.equals(name)
                || host.equals("[" + name + "]")
                || (!name.isEmpty() && host.endsWith(name.startsWith(".") ? name : "." + name));
    }
}
