package dev.purlin.consul.rules;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * One statement of a rules document, such as {@code key "a" { ... }} or {@code operator = "read"}.
 *
 * @param keys the words before its value
 * @param text its value, if that is a string
 * @param body its value, if that is a block
 */
record Item(int line, List<String> keys, Optional<String> text, Optional<List<Item>> body) {
    /** Deeper than any rule goes, and shallow enough for any stack. */
    static final int DEEPEST = 64;

    /** The document cannot be read from this line on. */
    static final class Unreadable extends RuntimeException {
        final int line;

        Unreadable(int line, String why) {
            super(why);
            this.line = line;
        }
    }

    Item withoutFirstKey() {
        return new Item(line, keys.subList(1, keys.size()), text, body);
    }

    /** Consul matches these whatever their case. */
    String word() {
        return keys.get(0).toLowerCase(Locale.ROOT);
    }
}
