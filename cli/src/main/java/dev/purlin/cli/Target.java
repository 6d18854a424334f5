package dev.purlin.cli;

import dev.purlin.consul.ConsulProvider;
import dev.purlin.kit.provider.Environment;
import dev.purlin.kit.provider.Provider;
import dev.purlin.proxmox.ProxmoxProvider;
import java.util.Locale;

/** A provider, by the word that users type for it. */
enum Target {
    CONSUL,
    PROXMOX;

    Provider<?, ?> provider() {
        return this == CONSUL ? new ConsulProvider() : new ProxmoxProvider();
    }

    /** The package's name in Pulumi. */
    String plugin() {
        return provider().info().name();
    }

    /** Whether the environment says where this provider's server is. */
    boolean isNamedIn(Environment environment) {
        return (this == CONSUL
                        ? environment.first(
                                "CONSUL_ADDRESS",
                                "CONSUL_HTTP_ADDR",
                                "CONSUL_TOKEN",
                                "CONSUL_HTTP_TOKEN",
                                "CONSUL_HTTP_TOKEN_FILE")
                        : environment.first("PROXMOX_VE_ENDPOINT", "PM_VE_ENDPOINT"))
                .isPresent();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
