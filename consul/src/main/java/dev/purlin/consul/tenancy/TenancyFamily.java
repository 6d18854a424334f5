package dev.purlin.consul.tenancy;

import dev.purlin.consul.client.Consul;
import dev.purlin.kit.Registry;

/** The tenancy resources and functions. */
public final class TenancyFamily {
    private TenancyFamily() {}

    public static void register(Registry<Consul> registry) {}
}
