package dev.purlin.consul.kv;

import dev.purlin.consul.client.Consul;
import dev.purlin.kit.Registry;

/** The KV resources and functions. */
public final class KvFamily {
    private KvFamily() {}

    public static void register(Registry<Consul> registry) {}
}
