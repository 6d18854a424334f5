package dev.purlin.simulator.backup;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.PropertyString;
import dev.purlin.simulator.core.Schema;
import dev.purlin.simulator.core.Task;
import dev.purlin.simulator.storage.Storages;
import dev.purlin.simulator.storage.Volume;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Which backups a value of {@code prune-backups} keeps. Each guest's are counted apart. */
final class Retention {
    static final String KEY = "prune-backups";
    static final Schema FORMAT = Schema.of("""
            keep-all:bool keep-last:int(0..) keep-hourly:int(0..) keep-daily:int(0..) keep-weekly:int(0..)
            keep-monthly:int(0..) keep-yearly:int(0..)""");

    /** Each option, with a pattern that gives the same text for all times in one of its periods. */
    private static final List<Map.Entry<String, String>> PERIODS = List.of(
            Map.entry("keep-last", "uuuuDDDHHmmss"),
            Map.entry("keep-hourly", "uuuuDDDHH"),
            Map.entry("keep-daily", "uuuuDDD"),
            Map.entry("keep-weekly", "YYYYww"),
            Map.entry("keep-monthly", "uuuuMM"),
            Map.entry("keep-yearly", "uuuu"));

    private final Backups backups;
    private final Storages storages;
    private final ObjectNode keep;

    Retention(Cluster cluster, String text) {
        backups = cluster.part(Backups.class);
        storages = cluster.part(Storages.class);
        keep = PropertyString.parse(FORMAT, text);
    }

    /** The most that it keeps of one guest; 0 if it keeps all. */
    int limit() {
        return keep.path("keep-all").asInt() == 1
                ? 0
                : keep.valueStream().mapToInt(JsonNode::asInt).sum();
    }

    /** Each backup with {@code keep}, {@code remove}, {@code protected} or {@code renamed}. */
    Map<Volume, String> marks(List<Volume> all) {
        var marks = new LinkedHashMap<Volume, String>();
        var groups = new HashMap<String, List<Volume>>();
        for (Volume volume : all) {
            Optional<Backups.Name> name = Backups.name(volume);
            if (backups.isProtected(volume) || name.isEmpty()) {
                marks.put(volume, backups.isProtected(volume) ? "protected" : "renamed");
            } else {
                groups.computeIfAbsent(name.get().type() + volume.owner(), key -> new ArrayList<>())
                        .add(volume);
            }
        }
        for (List<Volume> group : groups.values()) {
            group.sort(Comparator.comparing(Retention::time).reversed());
            if (limit() > 0) {
                PERIODS.forEach(period -> mark(group, keep.path(period.getKey()).asInt(), period.getValue(), marks));
            }
            group.forEach(volume -> marks.putIfAbsent(volume, limit() == 0 ? "keep" : "remove"));
        }
        return marks;
    }

    void prune(List<Volume> all, Task task) {
        marks(all).forEach((volume, mark) -> {
            if (mark.equals("remove")) {
                task.log("removing backup '" + volume.volid() + "'");
                backups.release(volume);
                storages.remove(volume);
            }
        });
    }

    /** Keeps the newest backup of so many periods, not counting those in which one is kept already. */
    private static void mark(List<Volume> newestFirst, int count, String pattern, Map<Volume, String> marks) {
        // Germany numbers its weeks as ISO 8601 does.
        DateTimeFormatter format =
                DateTimeFormatter.ofPattern(pattern, Locale.GERMANY).withZone(ZoneOffset.UTC);
        Set<String> covered = newestFirst.stream()
                .filter(volume -> "keep".equals(marks.get(volume)))
                .map(volume -> format.format(time(volume)))
                .collect(Collectors.toSet());
        var taken = new HashSet<String>();
        for (Volume volume : newestFirst) {
            String period = format.format(time(volume));
            if (marks.containsKey(volume) || covered.contains(period)) {
                continue;
            } else if (!taken.contains(period) && taken.size() >= count) {
                return;
            }
            marks.put(volume, taken.add(period) ? "keep" : "remove");
        }
    }

    private static Instant time(Volume volume) {
        return Instant.ofEpochSecond(Backups.name(volume).orElseThrow().time());
    }
}
