package dev.purlin.consul.kv;

import dev.purlin.consul.client.Consul;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.From;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Named;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

@Doc("Reads individual keys.")
record GetKeys(
        @Doc("The keys to read.") List<Wanted> keys,

        @Doc("Whether a missing key without a default is an error.")
        Optional<Boolean> errorOnMissingKeys,

        @Inline Place place) {
    record Wanted(
            @Doc("The name under which the value appears in `var`.")
            String name,

            @Doc("The key to read.") String path,

            @Doc("The value to use if the key is missing or empty.") @Named("default")
            Optional<String> fallback) {}

    record Result(
            @Doc("Always `-`.") String id,
            @Doc("The datacenter that was read.") String datacenter,
            @Doc("The values by their names.") @From("keys") Map<String, String> var) {}

    static Result find(Consul root, GetKeys query) {
        Consul consul = root.in(query.place());
        return new Result(
                "-",
                consul.datacenter(),
                read(consul, "", query.keys(), query.errorOnMissingKeys().orElse(false)));
    }

    static Map<String, String> read(Consul consul, String prefix, List<Wanted> wanted, boolean mustExist) {
        Map<String, Stored> live = new KeyReader(consul)
                .keys(wanted.stream().map(one -> key(prefix + one.path())).toList());
        KeyReader.warnOfBinary(live);
        var values = new LinkedHashMap<String, String>();
        for (Wanted one : wanted) {
            Optional<Content> content =
                    Optional.ofNullable(live.get(key(prefix + one.path()))).map(Stored::content);
            if (mustExist && content.isEmpty() && one.fallback().orElse("").isEmpty()) {
                throw new ProviderException("there is no key " + one.path() + "; create it, or give it a default");
            }
            values.put(one.name(), valueOr(content, one.fallback()));
        }
        return values;
    }

    static String key(String path) {
        return path.startsWith("/") ? path.substring(1) : path;
    }

    static String valueOr(Optional<Content> content, Optional<String> fallback) {
        return content.map(Content::value)
                .filter(value -> !value.isEmpty())
                .or(() -> fallback)
                .orElse("");
    }
}
