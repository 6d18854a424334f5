package dev.purlin.kit;

import java.util.Collection;
import java.util.List;

/**
 * Why a {@link Need} is not met.
 *
 * @param text words that follow the property's name, as in "names the bridge vmbrO, which pve1 does not have"
 * @param near names that do exist, the likeliest first
 * @param stops whether a deployment would fail; if not, it goes ahead with a warning
 */
public record Lack(String text, List<String> near, boolean stops) {
    public static Lack of(String text) {
        return new Lack(text, List.of(), true);
    }

    public Lack among(String typed, Collection<String> names) {
        return new Lack(text, Words.closest(typed, names), stops);
    }

    public Lack stopping(boolean fails) {
        return new Lack(text, near, fails);
    }
}
