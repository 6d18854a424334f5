package dev.purlin.consul.kv;

import com.google.common.collect.Sets;
import dev.purlin.consul.client.Base64Text;
import dev.purlin.consul.client.Consul;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Members;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.value.PropertyPath;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

@Doc("All the keys under a prefix. A refresh shows keys that others add there, and the next update removes them.")
@ImportId({"<prefix>", "/"})
public record KeyPrefix(
        @Doc("What every key starts with. No slash is added, so it should end in one.") @Replaces
        String pathPrefix,

        @Doc("Values by their name under the prefix.") @Members
        Map<String, String> subkeys,

        @Doc("Values in base64, for bytes that are not UTF-8 text.") @As(Base64Text.class) @Members
        Map<String, String> subkeysBase64,

        @Doc("A folder whose files become subkeys, each named by its path there.") @Kept
        Optional<String> folder,

        @Doc("A JSON or YAML document whose values become subkeys, each named by the path to it.") @Kept
        Optional<String> document,

        @Doc("Keys that need flags. One here wins over the same name in `subkeys`.") @Members
        Set<Subkey> subkeyCollection,

        @Inline Place place)
        implements Checked {
    public record Subkey(
            @Doc("The name under the prefix.") @Key String path,
            @Doc("The value; empty beside `valueBase64`.") String value,

            @Doc("The value in base64, for bytes that are not UTF-8 text.") @As(Base64Text.class)
            Optional<String> valueBase64,

            @Doc("A number that Consul stores beside the value.") @Default("0")
            BigInteger flags)
            implements Checked {
        @Override
        public void check(Problems problems) {
            Content.checkFlags(flags, problems);
            problems.atMostOne("value", "valueBase64");
        }

        boolean isEncoded() {
            return !valueBase64.orElse("").isEmpty();
        }

        Content content() {
            return Content.of(Optional.of(value), valueBase64).with(Optional.of(flags));
        }
    }

    @Override
    public void check(Problems problems) {
        if (pathPrefix.startsWith("/")) {
            problems.add("pathPrefix", Keys.NO_LEADING_SLASH);
        }
        Sets.intersection(subkeys.keySet(), subkeysBase64.keySet())
                .forEach(name -> problems.add(
                        new PropertyPath(List.of("subkeysBase64", name)), "is also in subkeys; keep one of them"));
        if (pathPrefix.isEmpty()) {
            values().filter(value -> value.key().isEmpty() || value.key().startsWith("/"))
                    .forEach(value -> problems.add(
                            value.property(),
                            "needs a name that is not empty and does not start with a slash",
                            "pathPrefix",
                            value.property().property()));
        }
    }

    /** A declared value, with its full key and its place in the inputs. */
    record Declared(String key, Content content, PropertyPath property) {}

    Stream<Declared> values() {
        List<Subkey> collection = List.copyOf(subkeyCollection);
        return Stream.of(
                        values("subkeys", subkeys, Content::ofText),
                        values("subkeysBase64", subkeysBase64, Content::ofBase64),
                        IntStream.range(0, collection.size())
                                .mapToObj(i -> new Declared(
                                        pathPrefix + collection.get(i).path(),
                                        collection.get(i).content(),
                                        new PropertyPath(List.of(
                                                "subkeyCollection",
                                                i,
                                                collection.get(i).isEncoded() ? "valueBase64" : "value")))))
                .flatMap(values -> values);
    }

    private Stream<Declared> values(String property, Map<String, String> map, Function<String, Content> decode) {
        return map.entrySet().stream()
                .map(entry -> new Declared(
                        pathPrefix + entry.getKey(),
                        decode.apply(entry.getValue()),
                        new PropertyPath(List.of(property, entry.getKey()))));
    }

    /** The contents by full key. */
    Map<String, Content> contents() {
        var contents = new LinkedHashMap<String, Content>();
        values().forEach(value -> contents.put(value.key(), value.content()));
        return contents;
    }

    /** This resource with other contents. Those with flags go into the collection, and what was in base64 stays so. */
    KeyPrefix with(Map<String, Content> contents, Consul consul) {
        var plain = new LinkedHashMap<String, String>();
        var encoded = new LinkedHashMap<String, String>();
        var flagged = new LinkedHashSet<Subkey>();
        Map<String, Subkey> collection =
                subkeyCollection.stream().collect(Collectors.toMap(Subkey::path, key -> key, (one, other) -> other));
        contents.forEach((key, content) -> {
            String name = key.substring(pathPrefix.length());
            Optional<Subkey> known = Optional.ofNullable(collection.get(name));
            if (content.flags().isEmpty()) {
                boolean base64 = content.binary() || subkeysBase64.containsKey(name);
                (base64 ? encoded : plain).put(name, base64 ? content.base64() : content.value());
                return;
            }
            boolean base64 = content.binary() || known.filter(Subkey::isEncoded).isPresent();
            flagged.add(new Subkey(
                    name,
                    base64 ? "" : content.value(),
                    base64 ? Optional.of(content.base64()) : Optional.empty(),
                    content.flagsOrZero()));
            // A value that the collection overrides was never written, so it stays as declared.
            known.map(unused -> subkeys.get(name)).ifPresent(value -> plain.put(name, value));
            known.map(unused -> subkeysBase64.get(name)).ifPresent(value -> encoded.put(name, value));
        });
        return new KeyPrefix(pathPrefix, plain, encoded, folder, document, flagged, place.resolved(consul));
    }
}
