package dev.purlin.consul.kv;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.From;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.Named;
import dev.purlin.kit.annotation.Obsolete;
import dev.purlin.kit.annotation.Output;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

@Doc("Individual keys anywhere in the KV store. Other keys beside them are not touched.")
@ImportId({"<path>,<path>", "[\"<path>\", \"<path>\"]"})
public record Keys(
        @Doc("The keys to write or read.") Set<Entry> keys,

        @Doc("The values of the entries that have a name.") @Output @From("keys")
        Map<String, String> var,

        @Inline Place place)
        implements Checked {
    static final String NO_LEADING_SLASH = "must not start with a slash, since Consul's keys have none; remove it";

    public record Entry(
            @Doc("The key.") @Key String path,

            @Doc("The value to write. An entry with a name and no value only reads.")
            Optional<String> value,

            @Doc("A number that Consul stores beside the value.") @Default("0")
            BigInteger flags,

            @Doc("Whether the key is removed when this entry is.") @Default("false")
            boolean delete,

            @Doc("The name under which the value appears in `var`.") @Obsolete("Read keys with getKeys.") @Key
            Optional<String> name,

            @Doc("What `var` shows if the key is missing or empty.") @Named("default")
            Optional<String> fallback)
            implements Checked {
        @Override
        public void check(Problems problems) {
            Content.checkFlags(flags, problems);
            if (key().isEmpty()) {
                problems.add("path", "must not be empty");
            } else if (path.startsWith("/") && (writes() || delete)) {
                problems.add("path", NO_LEADING_SLASH, "name", "value");
            }
        }

        /** Reads have always ignored a leading slash. */
        String key() {
            return GetKeys.key(path);
        }

        boolean writes() {
            return name.orElse("").isEmpty() || !value.orElse("").isEmpty();
        }

        Content content() {
            return Content.of(value.orElse(""), flags);
        }

        Entry holding(Content content) {
            return new Entry(path, Optional.of(content.value()), content.flagsOrZero(), delete, name, fallback);
        }
    }

    @Override
    public void check(Problems problems) {
        var first = new HashMap<String, Entry>();
        for (Entry entry : keys) {
            Entry other = entry.writes() ? first.computeIfAbsent(entry.key(), key -> entry) : entry;
            if (!other.content().equals(entry.content()) && !other.name().equals(entry.name())) {
                problems.add("keys", "gives " + entry.key() + " two different values; keep one of them");
            }
        }
    }

    /** What the writing entries hold, by key. */
    Map<String, Content> contents() {
        var contents = new LinkedHashMap<String, Content>();
        keys.stream().filter(Entry::writes).forEach(entry -> contents.put(entry.key(), entry.content()));
        return contents;
    }

    Stream<String> paths(Predicate<Entry> which) {
        return keys.stream().filter(which).map(Entry::key).distinct();
    }
}
