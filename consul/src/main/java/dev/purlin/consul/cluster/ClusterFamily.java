package dev.purlin.consul.cluster;

import dev.purlin.consul.client.Consul;
import dev.purlin.kit.Registry;

/** The cluster resources and functions. */
public final class ClusterFamily {
    private ClusterFamily() {}

    public static void register(Registry<Consul> registry) {}
}
