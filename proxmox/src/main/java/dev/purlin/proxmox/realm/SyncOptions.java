package dev.purlin.proxmox.realm;

import dev.purlin.kit.format.Format;
import dev.purlin.proxmox.client.Loose;
import dev.purlin.proxmox.format.Patterned;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A realm's default options for a sync. Proxmox sorts them, and rewrites {@code full} and {@code purge}. */
public final class SyncOptions implements Format {
    private static final String VANISHED = "remove-vanished";
    private static final String REMOVALS = "none|(acl|properties|entry)(;(acl|properties|entry)){0,8}";
    private static final Pattern OPTION = Pattern.compile("scope=(users|groups|both)|" + VANISHED + "=(" + REMOVALS
            + ")|(enable-new|full|purge)=(?i:0|1|on|off|yes|no|true|false)");

    /** What a sync removes of those who have left the directory. */
    public static final class Removals extends Patterned {
        public Removals() {
            super(REMOVALS, "none, or any of acl, entry and properties with semicolons between them");
        }

        @Override
        public String canonical(String text) {
            return String.join(";", new TreeSet<>(Loose.list(super.canonical(text))));
        }
    }

    @Override
    public String canonical(String text) {
        var options = new TreeMap<String, String>();
        for (String option : text.split(",", -1)) {
            String[] pair = option.split("=", 2);
            if (!option.isBlank() && (!OPTION.matcher(option).matches() || options.put(pair[0], pair[1]) != null)) {
                throw new IllegalArgumentException(
                        "must set scope, enable-new and remove-vanished at most once each, as in scope=both,enable-new=1,remove-vanished=acl;entry");
            }
        }
        String implied = (Loose.flag(options.getOrDefault("full", "")) ? "entry;properties;" : "")
                + (Loose.flag(options.getOrDefault("purge", "")) ? "acl" : "");
        options.keySet().removeAll(Set.of("full", "purge"));
        List<String> removals = Loose.list(options.getOrDefault(VANISHED, implied));
        if (!removals.isEmpty()) {
            options.put(VANISHED, String.join(";", new TreeSet<>(removals)));
        }
        options.computeIfPresent("enable-new", (key, flag) -> Loose.flag(flag) ? "1" : "0");
        return options.entrySet().stream()
                .map(option -> option.getKey() + "=" + option.getValue())
                .collect(Collectors.joining(","));
    }
}
