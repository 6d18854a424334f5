package dev.purlin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

class PluginsSectionTest {
    private static final String BIN = "/opt/my \"tools\", #1: é/bin";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name: a\nruntime: python\n",
                "name: a\nruntime: python",
                "\uFEFF# mine\r\nname:   a   # spaced\r\nruntime: python\r\n\r\n",
                "---\nname: a\nruntime: python\n...\n",
                "  name: a\n  runtime: python\n",
                "name: a\ndescription: |\n  plugins:\n  text",
                "name: a\nplugins:\nruntime: python\n",
                "name: a\nplugins: {}  # none yet\nruntime: python\n",
                "name: a\nplugins: ~",
                "name: a\r\nruntime: python",
                "name: a\rruntime: go\r",
                "name: a\ndescription: \"one\u2028two\"\nruntime: go\n",
                "x-all: &all\n  plugins:\n    providers:\n    - {name: aws, path: ../aws}\nname: a\n<<: *all\n",
                "x-all: &all\n  # ours\n  - {name: aws, path: ../aws}\nname: a\nplugins:\n  providers: *all\n",
                "name: a\nplugins:\n    analyzers:\n    - name: x\n      path: y\n",
                "name: a\nplugins:\n  providers: []\n",
                "name: a\nplugins:\n  providers:\n  # ours\n  - name: aws\n    path: ../aws\nruntime: go\n",
                "name: a\n\"plugins\":\n   providers:\n        -   name: aws\n            path: ../aws\n"
            })
    void addsBothPluginsChangesNothingElseAndUndoesExactly(String typed) {
        var section = new PluginsSection(typed);

        section.add("consul", "/elsewhere");
        section.add("proxmoxve", BIN);
        section.add("consul", BIN);

        Map<String, Object> before = new Yaml().load(typed);
        Map<String, Object> after = new Yaml().load(section.text());
        assertThat((List<?>) ((Map<?, ?>) after.remove("plugins")).get("providers"))
                .map(Object.class::cast)
                .contains(Map.of("name", "consul", "path", BIN), Map.of("name", "proxmoxve", "path", BIN))
                .hasSize(typed.contains("aws") ? 3 : 2);
        before.remove("plugins");
        before.remove("x-all");
        after.remove("x-all");
        assertThat(after).isEqualTo(before);

        var again = new PluginsSection(section.text());
        again.remove("consul");
        again.remove("proxmoxve");
        assertThat(again.text()).isEqualTo(typed);
    }

    static Stream<String> pastTheParsersHabits() {
        return Stream.concat(
                Stream.of(
                        "name:\ta\nruntime:\t python\t# tabs\n",
                        "name: a\nx: &x [1]\ny: [" + "*x, ".repeat(60) + "]\n"),
                IntStream.range(1000, 1020).mapToObj(length -> "description: " + "x".repeat(length) + "🙂\nname: a\n"));
    }

    @ParameterizedTest
    @MethodSource("pastTheParsersHabits")
    void takesWhatPulumiTakes(String typed) {
        var section = new PluginsSection(typed);
        section.add("consul", BIN);
        assertThat(section.text()).startsWith(typed + "plugins:");
        assertThat(section.pathOf("consul")).contains(BIN);
        section.remove("consul");
        assertThat(section.text()).isEqualTo(typed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"name: a\nruntime: go\n", "name: a\nruntime:\n  name: go\n", "{name: a, runtime: go}"})
    void readsTheRuntimeAlsoOfAFileThatItCannotEdit(String typed) {
        assertThat(new PluginsSection(typed).runtime()).contains("go");
    }

    @Test
    void undoesTheMixedLineEndsOfTheFirstRelease() {
        var section = new PluginsSection(
                "name: a\r\nruntime: go\nplugins:#\n  providers:#\n    - {name: proxmoxve, path: /a}#\r\n    - {name: consul, path: /a}#"
                        .replace("#", " # added by purlin use"));
        section.add("consul", BIN);
        section.remove("consul");
        section.remove("proxmoxve");
        assertThat(section.text()).isEqualTo("name: a\r\nruntime: go");
    }

    @Test
    void anUndoKeepsWhatTheUserAddedUnderOurHeadings() {
        var section = new PluginsSection("name: a\n");
        section.add("consul", BIN);
        var edited = new PluginsSection(section.text() + "    - {name: aws, path: ../aws}\n");

        edited.remove("consul");

        assertThat(edited.pathOf("aws")).contains("../aws");
        assertThat(edited.pathOf("consul")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "name: a\\nplugins:\\n  providers:\\n    - name: consul\\n      path: mine|line 4 already names a plugin for consul",
                "name: a\\nplugins: {providers: [{name: aws, path: x}]}|line 2 has plugins in a form",
                "name: a\\n\\tbad: 1|line 2 is not valid YAML",
                "- a list|it must be YAML with one key per line"
            })
    void refusesWhatItCannotEditSafely(String typed, String message) {
        assertThatThrownBy(() -> new PluginsSection(typed.translateEscapes()).add("consul", BIN))
                .hasMessageStartingWith(message);
    }
}
