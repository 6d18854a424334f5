package dev.purlin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

class PluginsSectionTest {
    private static final Path BIN = Path.of("/opt/my \"tools\", #1: é/bin");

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
                "name: a\nplugins:\n    analyzers:\n    - name: x\n      path: y\n",
                "name: a\nplugins:\n  providers: []\n",
                "name: a\nplugins:\n  providers:\n  # ours\n  - name: aws\n    path: ../aws\nruntime: go\n",
                "name: a\n\"plugins\":\n   providers:\n        -   name: aws\n            path: ../aws\n"
            })
    void addsBothPluginsChangesNothingElseAndUndoesExactly(String typed) {
        var section = new PluginsSection(typed);

        section.add("consul", Path.of("/elsewhere"));
        section.add("proxmoxve", BIN);
        section.add("consul", BIN);

        Map<String, Object> before = new Yaml().load(typed);
        Map<String, Object> after = new Yaml().load(section.text());
        assertThat((List<?>) ((Map<?, ?>) after.remove("plugins")).get("providers"))
                .map(Object.class::cast)
                .contains(
                        Map.of("name", "consul", "path", BIN.toString()),
                        Map.of("name", "proxmoxve", "path", BIN.toString()))
                .hasSize(typed.contains("aws") ? 3 : 2);
        before.remove("plugins");
        assertThat(after).isEqualTo(before);

        var again = new PluginsSection(section.text());
        again.remove("consul");
        again.remove("proxmoxve");
        assertThat(again.text()).isEqualTo(typed);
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
                "name: a\\rruntime: go|it has line ends other than LF and CRLF",
                "- a list|it must be YAML with one key per line"
            })
    void refusesWhatItCannotEditSafely(String typed, String message) {
        assertThatThrownBy(() -> new PluginsSection(typed.translateEscapes()).add("consul", BIN))
                .hasMessageStartingWith(message);
    }
}
