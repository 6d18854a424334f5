package dev.purlin.proxmox.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.text.Urls;
import dev.purlin.kit.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The parameters of one request, and the names that it unsets. */
public final class Params {
    private static final int MOST_KIB = 512;

    private final Map<String, List<String>> values = new LinkedHashMap<>();
    private final Map<String, String> unset = new LinkedHashMap<>();

    public static Params none() {
        return new Params();
    }

    public static Params of(String name, Object value) {
        return none().set(name, value);
    }

    /** A flag becomes 0 or 1 and a collection a repeated parameter. An empty {@code Optional} changes nothing. */
    public Params set(String name, Object value) {
        if (value instanceof Optional<?> optional) {
            return optional.map(present -> set(name, present)).orElse(this);
        }
        Collection<?> items = value instanceof Collection<?> many ? many : List.of(value);
        unset.remove(name);
        values.put(name, items.stream().map(Params::text).toList());
        return this;
    }

    /** Adds the other's parameters, which win. */
    public Params and(Params other) {
        other.values.forEach(this::set);
        other.unset.forEach(this::unset);
        return this;
    }

    /** Names the parameter in {@code delete}. */
    public Params unset(String name) {
        return unset(name, "");
    }

    Params unset(String name, String blank) {
        values.remove(name);
        unset.put(name, blank);
        return this;
    }

    /** Neither sets nor unsets these. */
    public Params without(String... names) {
        values.keySet().removeAll(Set.copyOf(List.of(names)));
        unset.keySet().removeAll(Set.copyOf(List.of(names)));
        return this;
    }

    /** Makes the write depend on the configuration still being as this reply showed it. */
    public Params guardedBy(JsonNode read) {
        return set("digest", Loose.text(read.path("digest")));
    }

    /** For calls that have no {@code delete}: sends what is unset as blank. */
    public Params blanking() {
        new LinkedHashMap<>(unset).forEach(this::set);
        return this;
    }

    /** For calls whose {@code delete} is an array. */
    public Params deletingByArray() {
        List<String> names = List.copyOf(unset.keySet());
        unset.clear();
        return set("delete", names);
    }

    public Optional<String> get(String name) {
        return values(name).stream().findFirst();
    }

    /** The names that are set. */
    public Set<String> names() {
        return Collections.unmodifiableSet(values.keySet());
    }

    public Set<String> unsetNames() {
        return Collections.unmodifiableSet(unset.keySet());
    }

    public boolean isEmpty() {
        return pairs().isEmpty();
    }

    /** If these are more than Proxmox reads of one request, words that say so and that follow their name. */
    public Optional<String> excess() {
        int bytes = Urls.form(pairs()).length();
        return bytes > MOST_KIB * 1024
                ? Optional.of("takes " + (bytes + 1023) / 1024 + " KiB once URL-encoded, and Proxmox VE accepts "
                        + MOST_KIB + " KiB at most; make it smaller")
                : Optional.empty();
    }

    List<String> values(String name) {
        return values.getOrDefault(name, List.of());
    }

    List<Map.Entry<String, String>> pairs() {
        var pairs = new ArrayList<Map.Entry<String, String>>();
        values.forEach((name, items) -> items.forEach(item -> pairs.add(Map.entry(name, item))));
        if (!unset.isEmpty()) {
            pairs.add(Map.entry("delete", String.join(",", unset.keySet())));
        }
        return pairs;
    }

    static String text(Object value) {
        if (value instanceof Boolean flag) {
            return flag ? "1" : "0";
        }
        return value instanceof Double number ? new Value.Num(number).text() : value.toString();
    }
}
