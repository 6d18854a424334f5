package dev.purlin.simulator.jobs;

import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.core.Routes;
import dev.purlin.simulator.core.Type;
import java.util.regex.Pattern;

/** The jobs that run on a schedule. They are stored and never run. */
public final class JobRoutes {
    private static final String DAY = "(mon|tue|wed|thu|fri|sat|sun)[a-z]*";
    private static final String NUMBERS = "[\\d*][\\d*,./]*";
    private static final Pattern CALENDAR_EVENT =
            Pattern.compile("(?i)(minutely|hourly|daily|weekly|monthly|quarterly|semi-?annually|annually|yearly"
                    + "|(?=.)(%1$s((,|\\.\\.)%1$s)*( +|$))?(%2$s(-%2$s){1,2}( +|$))?(%2$s(:%2$s){0,2})?)( +UTC)?"
                            .formatted(DAY, NUMBERS));

    /** The shape of a calendar event; the ranges of its numbers are not checked. */
    static final Type SCHEDULE = Type.format(
            "calendar event", text -> CALENDAR_EVENT.matcher(text.strip()).matches());

    private JobRoutes() {}

    public static void register(Routes routes, Cluster cluster) {
        new BackupRoutes(cluster).register(routes);
        new ReplicationRoutes(cluster).register(routes);
    }
}
