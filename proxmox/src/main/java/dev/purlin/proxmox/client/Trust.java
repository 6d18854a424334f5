package dev.purlin.proxmox.client;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.http.Authorities;
import dev.purlin.kit.http.Tls;
import dev.purlin.kit.provider.Environment;
import java.util.List;
import java.util.Optional;

/** Which servers are trusted, and over which versions of TLS. */
public final class Trust {
    private static final List<String> VERSIONS = List.of("1.0", "1.1", "1.2", "1.3");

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
                () -> Authorities.of(environment),
                Optional.empty(),
                insecure,
                Optional.empty(),
                VERSIONS.stream()
                        .skip(oldest)
                        .map(version -> "TLSv" + version.replace(".0", ""))
                        .toList());
    }
}
