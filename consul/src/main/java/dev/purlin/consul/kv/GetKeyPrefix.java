package dev.purlin.consul.kv;

import dev.purlin.consul.client.Consul;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.From;
import dev.purlin.kit.annotation.Inline;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

@Doc("Reads all the keys under a prefix, or some of them by name.")
record GetKeyPrefix(
        @Doc("What the keys start with. No slash is added.") String pathPrefix,

        @Doc("The keys to read, by their path under the prefix. If there are none, all are read.")
        List<GetKeys.Wanted> subkeyCollection,

        @Inline Place place) {
    record Result(
            @Doc("Always `-`.") String id,
            @Doc("The datacenter that was read.") String datacenter,

            @Doc("All values by their name under the prefix; empty if `subkeyCollection` is given.")
            Map<String, String> subkeys,

            @Doc("The values of `subkeyCollection` by their names.") @From("subkeyCollection")
            Map<String, String> var) {}

    static Result find(Consul root, GetKeyPrefix query) {
        Consul consul = root.in(query.place());
        var subkeys = new LinkedHashMap<String, String>();
        if (query.subkeyCollection().isEmpty()) {
            String prefix = GetKeys.key(query.pathPrefix());
            Map<String, Stored> live = new KeyReader(consul).tree(prefix, List.of());
            KeyReader.warnOfBinary(live);
            live.forEach((key, stored) ->
                    subkeys.put(key.substring(prefix.length()), stored.content().value()));
        }
        return new Result(
                "-",
                consul.datacenter(),
                subkeys,
                GetKeys.read(consul, query.pathPrefix(), query.subkeyCollection(), false));
    }
}
