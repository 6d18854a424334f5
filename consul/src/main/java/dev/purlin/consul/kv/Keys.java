package dev.purlin.consul.kv;

import dev.purlin.consul.client.Base64Text;
import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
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

        @Doc("The values of the entries that have a name, if they are text.") @Output @From("keys")
        Map<String, String> var,

        @Inline Place place)
        implements Checked {
    static final String NO_LEADING_SLASH = "must not start with a slash, since Consul's keys have none; remove it";

    public record Entry(
            @Doc("The key.") @Key String path,

            @Doc("The value to write. An entry with a name and no value only reads.")
            Optional<String> value,

            @Doc("The value in base64, for bytes that are not UTF-8 text.") @As(Base64Text.class)
            Optional<String> valueBase64,

            @Doc(
                    "Writes the key only when this entry is new and the key is missing, and then leaves it to the application.")
            Optional<Boolean> writeOnce,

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
            problems.atMostOne("value", "valueBase64");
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
            return name.orElse("").isEmpty() || !value.orElse("").isEmpty() || isEncoded();
        }

        boolean isEncoded() {
            return !valueBase64.orElse("").isEmpty();
        }

        boolean isSeed() {
            return writes() && writeOnce.orElse(false);
        }

        Content content() {
            return Content.of(value, valueBase64).with(Optional.of(flags));
        }

        Entry holding(Content stored) {
            Content content = stored.spelledAs(content());
            boolean encoded = content.binary() || isEncoded();
            return new Entry(
                    path,
                    content.text().filter(text -> !encoded),
                    encoded ? Optional.of(content.base64()) : Optional.empty(),
                    writeOnce,
                    content.flagsOrZero(),
                    delete,
                    name,
                    fallback);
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

    /** What the entries hold that keep their keys, by key. */
    Map<String, Content> contents() {
        return contents(entry -> entry.writes() && !entry.isSeed());
    }

    Map<String, Content> contents(Predicate<Entry> which) {
        var contents = new LinkedHashMap<String, Content>();
        keys.stream().filter(which).forEach(entry -> contents.put(entry.key(), entry.content()));
        return contents;
    }

    Stream<String> paths(Predicate<Entry> which) {
        return keys.stream().filter(which).map(Entry::key).distinct();
    }
}
