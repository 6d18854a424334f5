package dev.purlin.consul.mesh;

import dev.purlin.consul.client.Consul;
import dev.purlin.kit.Registry;

/** The mesh resources and functions. */
public final class MeshFamily {
    private MeshFamily() {}

    public static void register(Registry<Consul> registry) {}
}
