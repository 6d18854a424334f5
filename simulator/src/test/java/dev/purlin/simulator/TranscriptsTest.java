package dev.purlin.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.simulator.core.Json;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Replays what a real Proxmox VE answered. The steps that differ are exactly those in {@code differing-steps.txt}. */
class TranscriptsTest {
    private static final Pattern LISTED = Pattern.compile("((\\S+) #\\d+ \\[[^]]+]) \\S.*");

    private static final int AT_ONCE = 3;

    private record Listed(String transcript, String step) {}

    @TestFactory
    Stream<DynamicTest> onlyTheListedStepsDiffer(@TempDir Path folder) throws IOException {
        List<Path> transcripts;
        try (Stream<Path> files = Files.list(Tools.shared("transcripts"))) {
            transcripts = files.filter(file -> file.toString().endsWith(".json"))
                    .sorted()
                    .toList();
        }
        List<Listed> listed = listed();
        assertThat(transcripts.stream().map(TranscriptsTest::name))
                .isNotEmpty()
                .containsAll(listed.stream().map(Listed::transcript).toList());
        // A replay mostly waits for tasks and handshakes, so several run at once, each on a simulator of its own.
        ExecutorService workers = Executors.newFixedThreadPool(AT_ONCE);
        var tests = new ArrayList<DynamicTest>();
        for (Path transcript : transcripts) {
            Future<String> printed = workers.submit(() -> replay(transcript, folder.resolve(name(transcript))));
            tests.add(DynamicTest.dynamicTest(
                    name(transcript), () -> compare(transcript, printed.get(), folder, listed)));
        }
        workers.shutdown();
        return tests.stream();
    }

    /** Writes the report, and returns what the script printed. */
    private static String replay(Path transcript, Path report) throws IOException, InterruptedException {
        try (Simulator simulator = Simulator.start()) {
            // The recorded host had one directory storage, for everything.
            simulator.call(
                    "PUT", "/storage/local", Map.of("content", "images,rootdir,vztmpl,iso,backup,snippets,import"));
            simulator.call("DELETE", "/storage/local-lvm", Map.of());
            var command = new ProcessBuilder(
                    "node",
                    transcript.resolveSibling("pve-replay.js").toString(),
                    simulator.endpoint(),
                    "--node",
                    "pve1",
                    "--json",
                    report.toString(),
                    transcript.toString());
            command.environment().put("PVE_PASSWORD", Simulator.PASSWORD);
            Process node = command.redirectErrorStream(true).start();
            String printed = new String(node.getInputStream().readAllBytes(), UTF_8);
            node.waitFor();
            return printed;
        }
    }

    private static void compare(Path transcript, String printed, Path folder, List<Listed> listed) throws IOException {
        String name = name(transcript);
        Path report = folder.resolve(name);

        assertThat(report).as(printed).exists();
        JsonNode outcome = Json.MAPPER.readTree(report.toFile());
        assertThat(outcome.path("steps").asInt())
                .isEqualTo(
                        Json.MAPPER.readTree(transcript.toFile()).get("steps").size());
        assertThat(outcome.get("found")
                        .valueStream()
                        .map(step -> "%s #%s [%s]"
                                .formatted(
                                        name,
                                        step.get("index"),
                                        step.get("kind").asText())))
                .as(printed)
                .containsExactlyInAnyOrderElementsOf(listed.stream()
                        .filter(line -> line.transcript().equals(name))
                        .map(Listed::step)
                        .toList());
    }

    private static List<Listed> listed() throws IOException {
        try (InputStream list =
                Objects.requireNonNull(TranscriptsTest.class.getResourceAsStream("differing-steps.txt"))) {
            return new String(list.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(line -> {
                        Matcher parts = LISTED.matcher(line);
                        assertThat(parts.matches())
                                .as("a step, its kind and a reason in: %s", line)
                                .isTrue();
                        return new Listed(parts.group(2), parts.group(1));
                    })
                    .toList();
        }
    }

    private static String name(Path transcript) {
        return transcript.getFileName().toString();
    }
}
