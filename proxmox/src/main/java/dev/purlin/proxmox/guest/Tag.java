package dev.purlin.proxmox.guest;

import dev.purlin.kit.format.Format;
import dev.purlin.proxmox.client.Loose;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A guest's tag. Proxmox folds tags to lower case unless the datacenter says otherwise. */
public final class Tag implements Format {
    private static final Pattern TAG = Pattern.compile("\\w[\\w+.-]*");

    @Override
    public String canonical(String text) {
        if (!text.isBlank() && !TAG.matcher(text.strip()).matches()) {
            throw new IllegalArgumentException("must be a tag: letters, digits and _, and after the first also + . -");
        }
        return text.strip().toLowerCase(Locale.ROOT);
    }

    public static Set<String> split(String text) {
        return new LinkedHashSet<>(Loose.list(text));
    }

    public static String join(Collection<String> tags) {
        return tags.stream()
                .map(String::strip)
                .filter(tag -> !tag.isEmpty())
                .sorted()
                .collect(Collectors.joining(";"));
    }
}
