package dev.purlin.proxmox.container;

import dev.purlin.kit.format.Format;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The size of a volume. Every unit is a power of 1024, and a plain number counts bytes. */
public final class Size implements Format {
    static final long GIB = 1L << 30;
    private static final Pattern SIZE = Pattern.compile("(\\d{1,16}(?:\\.\\d{1,15})?)(?:([KMGT])(?:I?B)?)?");

    @Override
    public String canonical(String text) {
        return Long.toString(bytes(text));
    }

    static long bytes(String text) {
        Matcher parts = SIZE.matcher(text.toUpperCase(Locale.ROOT));
        if (!parts.matches()) {
            throw new IllegalArgumentException("must be a size such as 512M or 10G");
        }
        int power = parts.group(2) == null ? 0 : "KMGT".indexOf(parts.group(2)) + 1;
        double bytes = Double.parseDouble(parts.group(1)) * (1L << (10 * power));
        if (bytes > 1L << 53) {
            throw new IllegalArgumentException("must be a size of at most 8192T");
        }
        return (long) bytes;
    }

    static String print(long bytes) {
        int power = Math.min(bytes == 0 ? 3 : 4, Long.numberOfTrailingZeros(bytes) / 10);
        return (bytes >> (10 * power)) + (power == 0 ? "" : "KMGT".substring(power - 1, power));
    }
}
