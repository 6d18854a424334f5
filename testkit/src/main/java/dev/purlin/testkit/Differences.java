package dev.purlin.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares what an existing provider and Purlin leave on a server, each given as lines. */
public final class Differences {
    private Differences() {}

    public static Set<String> between(Set<String> theirs, Set<String> ours) {
        return Stream.concat(
                        theirs.stream().filter(line -> !ours.contains(line)).map(line -> "theirs " + line),
                        ours.stream().filter(line -> !theirs.contains(line)).map(line -> "ours " + line))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Each difference must match a pattern of {@code meant}, which quotes its row in the provider's pages. */
    public static void assertAllMeant(List<String> differences, JsonNode meant, String provider) throws IOException {
        var left = new ArrayList<>(differences);
        var documented = new StringBuilder();
        try (DirectoryStream<Path> pages =
                Files.newDirectoryStream(Tools.root().resolve("docs").resolve(provider), "*.md")) {
            for (Path page : pages) {
                documented.append(Files.readString(page));
            }
        }
        meant.properties().forEach(one -> {
            assertThat(left.removeIf(Pattern.compile(one.getKey()).asPredicate()))
                    .as("some difference like %s among %s", one.getKey(), left)
                    .isTrue();
            assertThat(documented).contains(one.getValue().asText());
        });
        assertThat(String.join("\n", left)).isEmpty();
    }
}
