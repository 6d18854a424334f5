package dev.purlin.proxmox.client;

import dev.purlin.kit.format.Format;
import java.util.regex.Pattern;

/** A text that must match a pattern, and that is compared as it is written. */
public abstract class Patterned implements Format {
    private final Pattern pattern;
    private final String demand;

    /** The demand completes "must be". */
    protected Patterned(String regex, String demand) {
        this.pattern = Pattern.compile(regex);
        this.demand = demand;
    }

    @Override
    public String canonical(String text) {
        if (!pattern.matcher(text).matches()) {
            throw new IllegalArgumentException("must be " + demand);
        }
        return text;
    }
}
