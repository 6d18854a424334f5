package dev.purlin.cli;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Patterns in which {@code *} stands for any text and {@code ?} for one character, ignoring case. */
final class Glob {
    private Glob() {}

    /** Matches what any of the patterns does, or everything if there are none. */
    static Predicate<String> any(List<String> patterns) {
        String regex = patterns.stream()
                .map(pattern -> Pattern.quote(pattern).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q"))
                .collect(Collectors.joining("|"));
        return Pattern.compile(patterns.isEmpty() ? ".*" : regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL)
                .asMatchPredicate();
    }
}
