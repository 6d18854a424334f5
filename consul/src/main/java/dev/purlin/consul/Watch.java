package dev.purlin.consul;

import dev.purlin.consul.client.Consul;
import dev.purlin.consul.client.Endpoint;
import dev.purlin.kit.ProviderException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A blocking query on one list, which returns when the list has changed. */
final class Watch implements Runnable {
    private static final List<String> LISTS = List.of(
            "acl/policies",
            "acl/roles",
            "acl/tokens",
            "acl/auth-methods",
            "acl/binding-rules",
            "catalog/nodes",
            "catalog/services",
            "connect/intentions",
            "config/service-defaults");

    private final Endpoint list;
    private String index = "";

    private Watch(Endpoint list) {
        this.list = list;
    }

    static List<Runnable> all(Consul consul) {
        // The index of the keys' folders moves with every key below them.
        return Stream.concat(
                        Stream.of(consul.at("kv/").query("keys", "").query("separator", "/")),
                        LISTS.stream().map(consul::at))
                .<Runnable>map(Watch::new)
                .toList();
    }

    @Override
    public void run() {
        String last = index;
        // After a failure the server may have restarted with lower indexes.
        index = "";
        String now;
        do {
            now = (last.isEmpty() ? list : list.query("index", last).query("wait", "1m"))
                    .send("GET", Optional.empty())
                    .header("X-Consul-Index")
                    .orElseThrow(() -> new ProviderException("this list cannot be watched"));
        } while (now.equals(last));
        index = now;
    }
}
