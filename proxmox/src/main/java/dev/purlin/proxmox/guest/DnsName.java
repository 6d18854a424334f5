package dev.purlin.proxmox.guest;

import dev.purlin.kit.format.Format;
import java.util.Arrays;
import java.util.regex.Pattern;

/** A guest's name, which Proxmox holds to the rules for host names. */
public final class DnsName implements Format {
    private static final Pattern LABEL = Pattern.compile("\\p{Alnum}([\\p{Alnum}-]*\\p{Alnum})?");

    @Override
    public String canonical(String text) {
        if (!text.isEmpty() && !Arrays.stream(text.split("\\.", -1)).allMatch(LABEL.asMatchPredicate())) {
            throw new IllegalArgumentException("must be a DNS name: letters, digits and inner hyphens, joined by dots");
        }
        return text;
    }
}
