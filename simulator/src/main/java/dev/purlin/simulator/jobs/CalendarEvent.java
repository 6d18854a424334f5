package dev.purlin.simulator.jobs;

import dev.purlin.simulator.core.ApiError;
import dev.purlin.simulator.core.Type;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A schedule such as {@code mon..fri 2,22:30}: weekdays, a date and a time, each of which may be left out. */
record CalendarEvent(Set<Integer> weekdays, List<Set<Integer>> date, List<Set<Integer>> time) {
    static final Type TYPE = Type.parsedBy(CalendarEvent::parse);
    private static final int LAST_YEAR = 2200;
    private static final List<String> DAYS =
            List.of("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday");
    private static final Map<String, String> NAMED = Map.of(
            "minutely",
            "*:*",
            "hourly",
            "*:0",
            "daily",
            "0:0",
            "weekly",
            "mon",
            "monthly",
            "*-*-1",
            "quarterly",
            "1,4,7,10-1",
            "semiannually",
            "1,7-1",
            "semi-annually",
            "1,7-1",
            "annually",
            "1-1",
            "yearly",
            "1-1");
    private static final Pattern PARTS = Pattern.compile(
            "(?=.)(?:([a-zA-Z][a-zA-Z,.]*) *)?(?:([\\d*,./]+(?:-[\\d*,./]+){1,2})(?: +|$))?([\\d*,./:]+)?");
    private static final Pattern NUMBERS = Pattern.compile("(\\*|\\d{1,4})(?:\\.\\.(\\d{1,4}))?(?:/([1-9]\\d{0,3}))?");

    static CalendarEvent parse(String text) {
        String event = text.strip().replaceFirst(" +UTC$", "");
        Matcher parts = PARTS.matcher(NAMED.getOrDefault(event, event));
        try {
            need(parts.matches());
            List<String> date = padded(Objects.toString(parts.group(2), "*-*").split("-", -1), 3);
            // A lone number is a minute, and seconds may be left out.
            List<String> time = padded(Objects.toString(parts.group(3), "0:0").split(":", -1), 2);
            need(time.size() <= 3);
            return new CalendarEvent(
                    weekdays(Objects.toString(parts.group(1), "mon..sun")),
                    List.of(
                            numbers(date.get(0), 1970, LAST_YEAR),
                            numbers(date.get(1), 1, 12),
                            numbers(date.get(2), 1, 31)),
                    List.of(
                            numbers(time.get(0), 0, 23),
                            numbers(time.get(1), 0, 59),
                            numbers(time.size() > 2 ? time.get(2) : "0", 0, 59)));
        } catch (IllegalArgumentException e) {
            throw ApiError.failure("invalid calendar event '" + text + "' - unable to parse calendar event");
        }
    }

    /** The first time after the given one, in seconds since 1970. The nodes' time zone is taken to be UTC. */
    Optional<Long> next(long after) {
        return LocalDate.ofInstant(Instant.ofEpochSecond(after), ZoneOffset.UTC)
                .datesUntil(LocalDate.of(LAST_YEAR + 1, 1, 1))
                .filter(day -> weekdays.contains(day.getDayOfWeek().getValue() - 1)
                        && date.get(0).contains(day.getYear())
                        && date.get(1).contains(day.getMonthValue())
                        && date.get(2).contains(day.getDayOfMonth()))
                .flatMap(day -> times().map(clock -> day.toEpochSecond(clock, ZoneOffset.UTC)))
                .filter(second -> second > after)
                .findFirst();
    }

    private Stream<LocalTime> times() {
        return time.get(0).stream()
                .flatMap(hour -> time.get(1).stream()
                        .flatMap(minute -> time.get(2).stream().map(second -> LocalTime.of(hour, minute, second))));
    }

    private static List<String> padded(String[] parts, int size) {
        return Stream.concat(Stream.generate(() -> "*").limit(Math.max(0, size - parts.length)), Stream.of(parts))
                .toList();
    }

    private static Set<Integer> weekdays(String list) {
        var days = new TreeSet<Integer>();
        for (String range : list.split(",", -1)) {
            String[] ends = range.split("\\.\\.", 2);
            int first = weekday(ends[0]);
            IntStream.rangeClosed(0, Math.floorMod(weekday(ends[ends.length - 1]) - first, 7))
                    .forEach(step -> days.add((first + step) % 7));
        }
        return days;
    }

    private static int weekday(String name) {
        return IntStream.range(0, DAYS.size())
                .filter(day -> name.equalsIgnoreCase(DAYS.get(day))
                        || name.equalsIgnoreCase(DAYS.get(day).substring(0, 3)))
                .findFirst()
                .orElseThrow(IllegalArgumentException::new);
    }

    private static Set<Integer> numbers(String list, int least, int most) {
        var values = new TreeSet<Integer>();
        for (String item : list.split(",", -1)) {
            Matcher range = NUMBERS.matcher(item);
            need(range.matches());
            boolean any = range.group(1).equals("*");
            int first = any ? least : Integer.parseInt(range.group(1));
            int open = any || range.group(3) != null ? most : first;
            int last = range.group(2) == null ? open : Integer.parseInt(range.group(2));
            need(least <= first && first <= last && last <= most);
            int step = Integer.parseInt(Objects.toString(range.group(3), "1"));
            IntStream.iterate(first, value -> value <= last, value -> value + step)
                    .forEach(values::add);
        }
        return values;
    }

    private static void need(boolean condition) {
        if (!condition) {
            throw new IllegalArgumentException();
        }
    }
}
