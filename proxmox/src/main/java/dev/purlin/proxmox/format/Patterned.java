package dev.purlin.proxmox.format;

import dev.purlin.kit.Problems;
import dev.purlin.kit.format.Format;
import dev.purlin.kit.value.PropertyPath;
import java.util.Map;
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

    /** Holds the keys of a map to the pattern. */
    public void checkKeys(String property, Map<String, ?> map, Problems problems) {
        map.keySet().stream()
                .filter(pattern.asMatchPredicate().negate())
                .forEach(key ->
                        problems.addNow(PropertyPath.ROOT.at(property).at(key), "must have as its key " + demand));
    }
}
