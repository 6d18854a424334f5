package dev.purlin.consul.kv;

import com.google.common.collect.Maps;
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

            @Doc("All text values by their name under the prefix; empty if `subkeyCollection` is given.")
            Map<String, String> subkeys,

            @Doc("The other values, in base64.") Map<String, String> subkeysBase64,

            @Doc("The values of `subkeyCollection` by their names, if they are UTF-8 text.") @From("subkeyCollection")
            Map<String, String> var,

            @Doc("All values of `subkeyCollection` by their names, in base64.") @From("subkeyCollection")
            Map<String, String> varBase64) {}

    static Result find(Consul root, GetKeyPrefix query) {
        Consul consul = root.in(query.place());
        var subkeys = new LinkedHashMap<String, Content>();
        if (query.subkeyCollection().isEmpty()) {
            String prefix = GetKeys.key(query.pathPrefix());
            new KeyReader(consul)
                    .tree(prefix, List.of())
                    .forEach((key, stored) -> subkeys.put(key.substring(prefix.length()), stored.content()));
        }
        Map<String, Content> named = GetKeys.read(consul, query.pathPrefix(), query.subkeyCollection(), false);
        return new Result(
                "-",
                consul.datacenter(),
                GetKeys.texts(subkeys, "subkeysBase64"),
                Maps.transformValues(Maps.filterValues(subkeys, Content::binary), Content::base64),
                GetKeys.texts(named, "varBase64"),
                Maps.transformValues(named, Content::base64));
    }
}
