package dev.purlin.proxmox.container;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.shape.Records;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.proxmox.format.Unescaped;
import dev.purlin.proxmox.guest.CreationMark;
import dev.purlin.proxmox.guest.Detached;
import dev.purlin.proxmox.guest.Guests;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A container's configuration as Proxmox shows it, with pending changes as if made.
 *
 * @param detached present in an update, where the container's own volumes may take the place of new ones
 */
record Config(int id, JsonNode json, Optional<Detached> detached) {
    private static final Pattern MARK = Pattern.compile(CreationMark.REGEX);

    Config(int id, JsonNode json) {
        this(id, json, Optional.empty());
    }

    static Config none(int id) {
        return new Config(id, Json.object());
    }

    static Config of(Guests.Found found) {
        return new Config(found.guest().id(), found.config());
    }

    static <R extends Record> R orDefaults(Optional<R> block, Class<R> type) {
        return block.orElseGet(() -> Records.bind(type, Value.empty()));
    }

    boolean isMarked() {
        return MARK.matcher(text("description").orElse("")).find();
    }

    Optional<String> description() {
        return text("description")
                .map(text -> MARK.matcher(text).replaceAll("").strip())
                .filter(text -> !text.isEmpty());
    }

    Optional<String> text(String key) {
        return Loose.text(json.path(key));
    }

    boolean flag(String key) {
        return Loose.flag(json.path(key));
    }

    Map<String, String> variables() {
        var variables = new TreeMap<String, String>();
        for (String variable : text("env").orElse("").split("\0", -1)) {
            String[] parts = variable.split("=", 2);
            if (parts.length == 2) {
                variables.put(parts[0], Unescaped.ungarbled(parts[1]));
            }
        }
        return variables;
    }

    /** A key's property string; empty if the key is not set. */
    PropertyString options(String key) {
        return PropertyString.parse(json.path(key), key.startsWith("dev") ? "path" : "volume");
    }

    /** A key's property string with the record's values. Options that the record does not know stay. */
    PropertyString changed(String key, Record wanted) {
        PropertyString now = PropertyString.of(wanted);
        return json.has(key)
                ? options(key).change(PropertyString.of(options(key).as(wanted.getClass())), now)
                : options(key).change(now, now);
    }

    /** The numbered keys of one family that are set, such as {@code mp0} and {@code mp2}, in order. */
    List<String> keys(String family) {
        return numbered(family).filter(json::has).toList();
    }

    /** The keys of that family for new entries. One that this same update frees is not among them. */
    Iterator<String> freeKeys(String family) {
        return numbered(family).filter(key -> !json.has(key)).iterator();
    }

    private static Stream<String> numbered(String family) {
        // Proxmox ends far sooner, and names the key that it refuses.
        return IntStream.range(0, 1024).mapToObj(index -> family + index);
    }
}
