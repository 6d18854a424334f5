package dev.purlin.consul.catalog;

import dev.purlin.consul.client.Consul;
import dev.purlin.kit.Registry;

/** The catalog resources and functions. */
public final class CatalogFamily {
    private CatalogFamily() {}

    public static void register(Registry<Consul> registry) {}
}
