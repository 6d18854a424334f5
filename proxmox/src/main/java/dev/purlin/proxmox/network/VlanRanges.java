package dev.purlin.proxmox.network;

import dev.purlin.kit.format.Format;
import dev.purlin.proxmox.client.Loose;
import java.util.BitSet;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** VLAN tags and ranges of them, compared by the tags that they cover. */
public final class VlanRanges implements Format {
    private static final Pattern RANGE = Pattern.compile("(\\d{1,4})(?:-(\\d{1,4}))?");

    @Override
    public String canonical(String text) {
        var tags = new BitSet();
        for (String item : Loose.list(text)) {
            Matcher range = RANGE.matcher(item);
            int first = range.matches() ? Integer.parseInt(range.group(1)) : 0;
            int last = first == 0 || range.group(2) == null ? first : Integer.parseInt(range.group(2));
            if (first < 2 || last > 4094 || (item.contains("-") && last <= first)) {
                throw new IllegalArgumentException(
                        "must list VLANs from 2 to 4094 and rising ranges of them, such as 10 20-29");
            }
            tags.set(first, last + 1);
        }
        var ranges = new StringJoiner(" ");
        for (int first = tags.nextSetBit(0); first >= 0; first = tags.nextSetBit(tags.nextClearBit(first))) {
            int last = tags.nextClearBit(first) - 1;
            ranges.add(first == last ? Integer.toString(first) : first + "-" + last);
        }
        return ranges.toString();
    }
}
