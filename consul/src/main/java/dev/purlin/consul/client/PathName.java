package dev.purlin.consul.client;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.format.Format;
import dev.purlin.kit.text.Urls;
import java.util.Optional;
import java.util.regex.Pattern;

/** A name that has to go into the path of a URL, where Consul refuses or redirects some. */
public final class PathName implements Format {
    private static final Pattern UNPRINTABLE = Pattern.compile("[^\\p{L}\\p{M}\\p{N}\\p{P}\\p{S} ]");
    private static final Pattern REDIRECTED = Pattern.compile("^/|//|(^|/)\\.\\.?(/|\\z)");

    @Override
    public String canonical(String text) {
        fault(text).ifPresent(fault -> {
            throw new IllegalArgumentException(fault);
        });
        return text;
    }

    /** Why no URL can reach this name, in words that follow the property's. */
    public static Optional<String> fault(String name) {
        return unprintable(name)
                .or(() -> REDIRECTED.matcher(name).find()
                        ? Optional.of(
                                "has an empty, . or .. part between slashes, which Consul drops from a URL; remove it")
                        : Optional.empty());
    }

    static String segment(String name) {
        unprintable(name).ifPresent(fault -> {
            throw new ProviderException("the name or ID " + fault);
        });
        return Urls.segment(name);
    }

    private static Optional<String> unprintable(String name) {
        return UNPRINTABLE
                .matcher(name)
                .results()
                .findFirst()
                .map(found -> "has the invisible character U+%04X, which Consul refuses in a URL; remove it"
                        .formatted(found.group().codePointAt(0)));
    }
}
