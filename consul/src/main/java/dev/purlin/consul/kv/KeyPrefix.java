package dev.purlin.consul.kv;

import dev.purlin.consul.client.Consul;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.value.PropertyPath;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

@Doc("All the keys under a prefix. A refresh shows keys that others add there, and the next update removes them.")
@ImportId({"<prefix>", "/"})
public record KeyPrefix(
        @Doc("What every key starts with. No slash is added, so it should end in one.") @Replaces
        String pathPrefix,

        @Doc("Values by their name under the prefix.") Map<String, String> subkeys,

        @Doc("Keys that need flags. One here wins over the same name in `subkeys`.")
        Set<Subkey> subkeyCollection,

        @Inline Place place)
        implements Checked {
    public record Subkey(
            @Doc("The name under the prefix.") @Key String path,
            @Doc("The value.") String value,

            @Doc("A number that Consul stores beside the value.") @Default("0")
            BigInteger flags)
            implements Checked {
        @Override
        public void check(Problems problems) {
            Content.checkFlags(flags, problems);
        }
    }

    @Override
    public void check(Problems problems) {
        if (pathPrefix.startsWith("/")) {
            problems.add("pathPrefix", Keys.NO_LEADING_SLASH);
        }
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
    record Declared(String key, String value, PropertyPath property) {}

    Stream<Declared> values() {
        List<Subkey> collection = List.copyOf(subkeyCollection);
        return Stream.concat(
                subkeys.entrySet().stream()
                        .map(entry -> new Declared(
                                pathPrefix + entry.getKey(),
                                entry.getValue(),
                                new PropertyPath(List.of("subkeys", entry.getKey())))),
                IntStream.range(0, collection.size())
                        .mapToObj(i -> new Declared(
                                pathPrefix + collection.get(i).path(),
                                collection.get(i).value(),
                                new PropertyPath(List.of("subkeyCollection", i, "value")))));
    }

    /** The contents by full key. */
    Map<String, Content> contents() {
        var contents = new LinkedHashMap<String, Content>();
        subkeys.forEach((name, value) -> contents.put(pathPrefix + name, new Content(value, Optional.empty())));
        subkeyCollection.forEach(key -> contents.put(pathPrefix + key.path(), Content.of(key.value(), key.flags())));
        return contents;
    }

    /** This resource with other contents; those with flags go into the collection. */
    KeyPrefix with(Map<String, Content> contents, Consul consul) {
        var plain = new LinkedHashMap<String, String>();
        var flagged = new LinkedHashSet<Subkey>();
        contents.forEach((key, content) -> {
            String name = key.substring(pathPrefix.length());
            if (content.flags().isPresent()) {
                flagged.add(new Subkey(name, content.value(), content.flagsOrZero()));
            }
            // A value that the collection overrides was never written, so it stays as declared.
            if (content.flags().isEmpty() || overrides(name)) {
                plain.put(name, content.flags().isEmpty() ? content.value() : subkeys.getOrDefault(name, ""));
            }
        });
        return new KeyPrefix(pathPrefix, plain, flagged, place.resolved(consul));
    }

    private boolean overrides(String name) {
        return subkeys.containsKey(name)
                && subkeyCollection.stream().anyMatch(key -> key.path().equals(name));
    }
}
