package dev.purlin.simulator.storage;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.core.PropertyString;
import dev.purlin.simulator.core.Schema;

/** The {@code prune-backups} of storages and backup jobs. */
public final class Retention {
    private static final Schema KEYS = Schema.of("""
            keep-all:bool keep-last:int(0..) keep-hourly:int(0..) keep-daily:int(0..) keep-weekly:int(0..)
            keep-monthly:int(0..) keep-yearly:int(0..)""");

    private Retention() {}

    /** The counts, as texts. Keeping none of each kind means keeping all. */
    public static ObjectNode parse(String text) {
        ObjectNode counts = PropertyString.shown(KEYS, text);
        boolean all = counts.path("keep-all").asInt() == 1;
        counts.remove("keep-all");
        if (counts.valueStream().allMatch(count -> count.asInt() == 0)) {
            return Json.object("keep-all", 1);
        }
        ApiError.failIf(all, "keep-all cannot be set together with other options.");
        return counts;
    }
}
