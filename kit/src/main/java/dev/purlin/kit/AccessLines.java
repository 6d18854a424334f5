package dev.purlin.kit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts who gains and who loses access into a few lines. */
public final class AccessLines {
    private static final int MOST_LINES = 10;
    private static final int MOST_SHIFTS = 5;

    /**
     * One thing that is gained or lost.
     *
     * @param what as in "write on key `a`"
     * @param grave whether it gives a say in who has access, which is shown however long the list
     */
    public record Shift(boolean gains, String what, boolean grave) {}

    private record Line(String holder, boolean isNew, List<Shift> shifts) {
        boolean isGrave() {
            return shifts.stream().anyMatch(Shift::grave);
        }

        Effect effect() {
            String text = Stream.of(true, false)
                    .flatMap(gains -> clause(gains).stream())
                    .collect(Collectors.joining(", and "));
            return (isNew && !isGrave() ? Effect.Kind.NOTES_ACCESS : Effect.Kind.CHANGES_ACCESS)
                    .saying(Words.oneLine(
                            holder + " " + text + (isGrave() ? "; that includes deciding who has access" : "")));
        }

        private Optional<String> clause(boolean gains) {
            List<String> all = shifts.stream()
                    .filter(shift -> shift.gains() == gains)
                    .sorted(Comparator.comparing(shift -> !shift.grave()))
                    .map(Shift::what)
                    .toList();
            String shown = String.join(", ", all.subList(0, Math.min(all.size(), MOST_SHIFTS)));
            return all.isEmpty()
                    ? Optional.empty()
                    : Optional.of((gains ? "gains " : "loses ")
                            + shown
                            + (all.size() > MOST_SHIFTS ? " and " + (all.size() - MOST_SHIFTS) + " more" : ""));
        }
    }

    private final List<Line> lines = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private int skipped;

    /** Nothing is said of a holder without shifts. */
    public void add(String holder, boolean isNew, List<Shift> shifts) {
        if (!shifts.isEmpty()) {
            lines.add(new Line(holder, isNew, shifts));
        }
    }

    /** Counts a holder whose access was not worked out. */
    public void skip() {
        skipped++;
    }

    public void note(String text) {
        notes.add(text);
    }

    public List<Effect> effects() {
        lines.sort(Comparator.comparing((Line line) -> !line.isGrave()).thenComparing(Line::holder));
        var texts = new ArrayList<>(notes);
        List<Line> rest = lines.subList(Math.min(lines.size(), MOST_LINES), lines.size());
        if (!rest.isEmpty()) {
            long grave = rest.stream().filter(Line::isGrave).count();
            texts.add("and " + Words.count(rest.size(), "other") + " gain or lose access"
                    + (grave == 0 ? "" : ", of which " + grave + " come to decide who has access"));
        }
        if (skipped > 0) {
            texts.add(Words.count(skipped, "other")
                    + " may gain or lose access too, but have too many policies between them to review");
        }
        return Stream.concat(
                        lines.stream().limit(MOST_LINES).map(Line::effect),
                        texts.stream().map(Effect.Kind.CHANGES_ACCESS::saying))
                .toList();
    }
}
