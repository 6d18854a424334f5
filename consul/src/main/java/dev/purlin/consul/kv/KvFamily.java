package dev.purlin.consul.kv;

import dev.purlin.consul.client.Consul;
import dev.purlin.kit.provider.Registry;

/** The KV resources and functions. */
public final class KvFamily {
    private KvFamily() {}

    public static void register(Registry<Consul> registry) {
        registry.resource("consul:index/keys:Keys", Keys.class, KeySets::new);
        registry.resource("consul:index/keyPrefix:KeyPrefix", KeyPrefix.class, KeyPrefixes::new);
        registry.function("consul:index/getKeys:getKeys", GetKeys.class, GetKeys.Result.class, GetKeys::find);
        registry.function(
                "consul:index/getKeyPrefix:getKeyPrefix",
                GetKeyPrefix.class,
                GetKeyPrefix.Result.class,
                GetKeyPrefix::find);
    }
}
