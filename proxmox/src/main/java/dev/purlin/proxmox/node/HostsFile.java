package dev.purlin.proxmox.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.purlin.proxmox.format.IpAddress;
import dev.purlin.proxmox.node.Hosts.Entry;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The text of a hosts file. Proxmox serves whatever the file holds but takes back much less: no indented entry, no
 * comment after one, and only letters, digits, dots and hyphens in names.
 */
final class HostsFile {
    private static final Pattern LINE = Pattern.compile("[^\n]*\n|[^\n]+");
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9.-]+");
    private static final Pattern BLANKS = Pattern.compile("\\s+");
    private static final Pattern REMARK = Pattern.compile("\\s*(#.*)?", Pattern.DOTALL);

    /** One line: what stands before any {@code #}, and the rest. */
    private record Line(String content, String comment) {
        static Line of(String text) {
            int hash = (text + "#").indexOf('#');
            return new Line(text.substring(0, hash), text.substring(hash));
        }

        List<String> fields() {
            return BLANKS.splitAsStream(content)
                    .filter(field -> !field.isEmpty())
                    .toList();
        }

        Optional<Entry> entry() {
            List<String> fields = fields();
            return fields.size() > 1 && IpAddress.parse(fields.get(0)).isPresent()
                    ? Optional.of(new Entry(fields.get(0), fields.subList(1, fields.size())))
                    : Optional.empty();
        }

        /** Neither an entry nor a comment, so no resolver makes anything of it. */
        boolean isJunk() {
            return entry().isEmpty() && !fields().isEmpty();
        }

        /** What stays of the line if its entry goes. */
        Stream<String> remains() {
            if (entry().isPresent()) {
                return Stream.of(comment).filter(text -> !text.isEmpty());
            }
            return Stream.of((isJunk() ? "# " : "") + content + comment);
        }

        /** The line for this entry, which keeps its spacing if the entry is the same. */
        Stream<String> holding(Entry wanted) {
            return Stream.concat(
                    remains(), Stream.of(entry().equals(Optional.of(wanted)) ? content.strip() : wanted.line()));
        }
    }

    private final List<Line> lines;

    HostsFile(String text) {
        lines = LINE.matcher(text)
                .results()
                .map(line -> line.group().replace("\n", ""))
                .map(line -> decoded(line).replaceFirst("^\uFEFF", "").replaceFirst("\r+\\z", ""))
                .map(Line::of)
                .toList();
    }

    /** Proxmox decodes comment lines as UTF-8, and serves the bytes of any other line as if they were Latin-1. */
    private static String decoded(String line) {
        String decoded = new String(line.getBytes(StandardCharsets.ISO_8859_1), UTF_8);
        boolean wasUtf8 = new String(decoded.getBytes(UTF_8), StandardCharsets.ISO_8859_1).equals(line);
        return wasUtf8 && !REMARK.matcher(line).matches() ? decoded : line;
    }

    static boolean isWritableName(String name) {
        return NAME.matcher(name).matches();
    }

    static boolean isWritable(Entry entry) {
        return !entry.address().contains("%") && entry.hostnames().stream().allMatch(HostsFile::isWritableName);
    }

    List<Entry> entries() {
        return lines.stream().flatMap(line -> line.entry().stream()).toList();
    }

    /** The lines that {@link #with} turns into comments. */
    List<String> junk() {
        return lines.stream()
                .filter(Line::isJunk)
                .map(line -> line.content().strip())
                .toList();
    }

    /** The text with exactly these entries. Comments and blank lines stay beside the entries that they stood beside. */
    String with(List<Entry> wanted) {
        int[] places = places(wanted);
        Set<Integer> taken = Arrays.stream(places).boxed().collect(Collectors.toSet());
        var text = new ArrayList<String>();
        int next = 0;
        // Whatever heads the file stays at its head.
        int head =
                (int) lines.stream().takeWhile(line -> line.entry().isEmpty()).count();
        for (int i = 0; i <= wanted.size(); i++) {
            for (int until = i == wanted.size() ? lines.size() : Math.max(head, places[i]); next < until; next++) {
                if (!taken.contains(next)) {
                    lines.get(next).remains().forEach(text::add);
                }
            }
            if (i < wanted.size()) {
                (places[i] < 0
                                ? Stream.of(wanted.get(i).line())
                                : lines.get(places[i]).holding(wanted.get(i)))
                        .forEach(text::add);
            }
        }
        return text.stream().map(line -> line + "\n").collect(Collectors.joining());
    }

    /** The line that each entry takes over, or -1: one that says the same, else one with its address, else with its names. */
    private int[] places(List<Entry> wanted) {
        int[] places = new int[wanted.size()];
        Arrays.fill(places, -1);
        var free = new TreeMap<Integer, Entry>();
        IntStream.range(0, lines.size()).forEach(i -> lines.get(i).entry().ifPresent(entry -> free.put(i, entry)));
        for (Function<Entry, Object> likeness :
                List.<Function<Entry, Object>>of(entry -> entry, Entry::key, Entry::hostnames)) {
            var alike = new HashMap<Object, Deque<Integer>>();
            free.forEach((place, entry) -> alike.computeIfAbsent(likeness.apply(entry), unused -> new ArrayDeque<>())
                    .add(place));
            for (int i = 0; i < places.length; i++) {
                Deque<Integer> candidates = alike.getOrDefault(likeness.apply(wanted.get(i)), new ArrayDeque<>());
                if (places[i] < 0 && !candidates.isEmpty()) {
                    places[i] = candidates.remove();
                    free.remove(places[i]);
                }
            }
        }
        return places;
    }
}
