package dev.purlin.kit;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Small helpers for messages. */
public final class Words {
    /** Ends a quote that was cut short. */
    public static final String CUT = " [...]";

    private static final int SHOWN = 10;
    private static final int CLOSEST = 3;
    private static final int LONGEST_QUOTE = 600;
    private static final Pattern SPACE = Pattern.compile("\\s+");

    private Words() {}

    /** The first few names, and how many more there are. */
    public static String some(Collection<?> names) {
        String first = names.stream().limit(SHOWN).map(Object::toString).collect(Collectors.joining(", "));
        return names.size() > SHOWN ? first + " and " + (names.size() - SHOWN) + " more" : first;
    }

    /** A server's words as one line of bounded length. The redactor knows what this does to a secret. */
    public static String quote(String said) {
        String line = oneLine(said);
        return line.length() > LONGEST_QUOTE ? line.substring(0, LONGEST_QUOTE) + CUT : line;
    }

    public static String oneLine(String text) {
        return SPACE.matcher(text.strip()).replaceAll(" ");
    }

    public static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    /** The candidate that a mistyped word most likely stands for. */
    public static Optional<String> nearest(String typed, Collection<String> candidates) {
        return candidates.stream()
                .filter(candidate -> distance(typed, candidate) <= Math.max(2, candidate.length() / 3))
                .min(Comparator.comparingInt(candidate -> distance(typed, candidate)));
    }

    /** The few names that come closest to one that does not exist: near misses if there are any, or else the least far. */
    public static List<String> closest(String typed, Collection<String> names) {
        List<Map.Entry<String, Integer>> ranked = names.stream()
                .distinct()
                .filter(name -> !name.equals(typed))
                .sorted()
                .map(name -> Map.entry(name, distance(typed, name)))
                .sorted(Map.Entry.comparingByValue())
                .limit(CLOSEST)
                .toList();
        return ranked.stream()
                .filter(name -> name.getValue() <= ranked.get(0).getValue() + 1
                        || ranked.get(0).getValue() > 2)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Two letters that changed places are one slip. */
    private static int distance(String typed, String name) {
        String a = typed.toLowerCase(Locale.ROOT);
        String b = name.toLowerCase(Locale.ROOT);
        int[] earlier = {};
        int[] last = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 0; i < a.length(); i++) {
            int[] row = new int[last.length];
            row[0] = i + 1;
            for (int j = 0; j < b.length(); j++) {
                row[j + 1] =
                        Math.min(last[j] + (a.charAt(i) == b.charAt(j) ? 0 : 1), Math.min(row[j], last[j + 1]) + 1);
                if (i > 0 && j > 0 && a.charAt(i) == b.charAt(j - 1) && a.charAt(i - 1) == b.charAt(j)) {
                    row[j + 1] = Math.min(row[j + 1], earlier[j - 1] + 1);
                }
            }
            earlier = last;
            last = row;
        }
        return last[b.length()];
    }
}
