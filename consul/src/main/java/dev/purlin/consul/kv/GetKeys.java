package dev.purlin.consul.kv;

import com.google.common.collect.Maps;
import dev.purlin.consul.client.Consul;
import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.Words;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.From;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Named;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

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

            @Doc("The values by their names, if they are UTF-8 text.") @From("keys")
            Map<String, String> var,

            @Doc("All values by their names, in base64.") @From("keys")
            Map<String, String> varBase64) {}

    static Result find(Consul root, GetKeys query) {
        Consul consul = root.in(query.place());
        Map<String, Content> values =
                read(consul, "", query.keys(), query.errorOnMissingKeys().orElse(false));
        return new Result(
                "-", consul.datacenter(), texts(values, "varBase64"), Maps.transformValues(values, Content::base64));
    }

    /** Pulumi's strings cannot hold other bytes. */
    static Map<String, String> texts(Map<String, Content> values, String encodedIn) {
        Set<String> binary = Maps.filterValues(values, Content::binary).keySet();
        if (!binary.isEmpty()) {
            Operation.warn(
                    "the value of " + Words.some(binary) + " is not UTF-8 text, so only " + encodedIn + " has it");
        }
        return Maps.transformValues(Maps.filterValues(values, value -> !value.binary()), Content::value);
    }

    static Map<String, Content> read(Consul consul, String prefix, List<Wanted> wanted, boolean mustExist) {
        Map<String, Stored> live = new KeyReader(consul)
                .keys(wanted.stream().map(one -> key(prefix + one.path())).toList());
        var values = new LinkedHashMap<String, Content>();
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

    static Content valueOr(Optional<Content> content, Optional<String> fallback) {
        return content.filter(found -> !found.value().isEmpty()).orElseGet(() -> Content.ofText(fallback.orElse("")));
    }
}
