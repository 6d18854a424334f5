package dev.purlin.proxmox.differential;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.Cluster;
import dev.purlin.testkit.Differences;
import dev.purlin.testkit.Launched;
import dev.purlin.testkit.LifecycleSuite;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs a program through the bridged plugin and then through Purlin, and compares what the cluster holds after the
 * create and after the update. A program lists the differences that are meant, each with words from its row in
 * the manual.
 */
@EnabledIfEnvironmentVariable(named = DifferentialTest.PLUGINS, matches = ".+")
class DifferentialTest {
    static final String PLUGINS = "PURLIN_TEST_BRIDGED";
    private static final List<String> STAGES = List.of("create", "update");

    @RegisterExtension
    final Cluster cluster = Cluster.start();

    @TempDir
    Path files;

    @ParameterizedTest
    @ValueSource(strings = {"bare", "iso", "cloud", "containers", "firewall"})
    void bothBuildTheSame(String name) throws IOException {
        // The bridged plugin puts there whatever a program places nowhere.
        cluster.needs(
                "a storage named local-lvm",
                () -> cluster.api.get("/storage/local-lvm").isObject());
        JsonNode program = programs().path(name);
        cluster.allowInvalidRequests();
        Path bridged = Path.of(System.getenv(PLUGINS), "pulumi-resource-proxmoxve");

        Map<String, Set<String>> theirs = run(
                program,
                () -> Launched.start(bridged, cluster.variables()).plugin().configure("{}"));
        Map<String, Set<String>> ours = run(program, cluster::plugin);

        assertThat(ours.get("update")).isNotEqualTo(ours.get("create"));
        var differences = new ArrayList<String>();
        STAGES.forEach(stage -> Differences.between(theirs.get(stage), ours.get(stage))
                .forEach(line -> differences.add(stage + " " + line)));
        Differences.assertAllMeant(differences, program.path("meant"), "proxmox");
    }

    private Map<String, Set<String>> run(JsonNode program, Supplier<Plugin> start) {
        var contents = new HashMap<String, Set<String>>();
        var stack = new LinkedHashMap<String, Managed>();
        for (String stage : STAGES) {
            try (Plugin plugin = start.get()) {
                program.path("resources").properties().forEach(entry -> {
                    String name = entry.getKey();
                    String token = "proxmoxve:" + entry.getValue().path("type").asText();
                    // The bridged plugin would replace an unchanged clone of a container, and lose it.
                    if (!stack.containsKey(name) || entry.getValue().has(stage)) {
                        stack.put(
                                name,
                                stack.containsKey(name) ? stack.get(name).in(plugin) : plugin.resource(token, name));
                        stack.get(name).up(inputs(entry.getValue(), stage));
                    }
                });
            }
            contents.put(stage, Contents.of(cluster.api, program.path("read")));
        }
        try (Plugin plugin = start.get()) {
            new ArrayDeque<>(stack.values())
                    .descendingIterator()
                    .forEachRemaining(resource -> resource.in(plugin).destroy());
        }
        return contents;
    }

    private static Value inputs(JsonNode resource, String stage) {
        Value inputs = Json.toValue(resource.path("inputs"));
        for (Map.Entry<String, JsonNode> change : resource.path(stage).properties()) {
            inputs = inputs.with(change.getKey(), Json.toValue(change.getValue()));
        }
        return inputs;
    }

    /** The programs, with each {@code $word} filled in for this cluster. */
    private JsonNode programs() throws IOException {
        String name = LifecycleSuite.unique();
        Files.write(files.resolve(name + ".iso"), new byte[1 << 16]);
        Files.write(files.resolve(name + ".raw"), new byte[1 << 20]);
        JsonNode recorded = Json.parse(Files.readAllBytes(Tools.shared("transcripts/containers.json")));
        Files.write(
                files.resolve(name + ".tar.gz"),
                Base64.getDecoder().decode(recorded.findValue("base64").asText()));
        var words = new HashMap<>(
                Map.of("name", name, "files", files.toString(), "node", cluster.node(), "bridge", cluster.bridge()));
        List.of("iso", "vztmpl", "import").forEach(kind -> words.put(kind, cluster.storage(kind)));
        List.of("first", "second", "third").forEach(guest -> words.put(guest, "" + cluster.guestId()));
        try (InputStream in = DifferentialTest.class.getResourceAsStream("programs.json5")) {
            return Props.json(Pattern.compile("\\$([a-z]+)")
                    .matcher(new String(in.readAllBytes(), UTF_8))
                    .replaceAll(word -> Matcher.quoteReplacement(words.get(word.group(1)))));
        }
    }
}
