package dev.purlin.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.kit.value.Json;
import dev.purlin.simulator.Simulator;
import dev.purlin.testkit.Project;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Credentials that have exactly what {@code purlin privileges} prints. */
final class Least {
    private Least() {}

    private static String printed(Project project, String... flags) {
        Project.Result result = Project.succeeded(CommandTest.purlin(
                project,
                Stream.concat(Stream.of("privileges"), Stream.of(flags)).toArray(String[]::new)));
        assertThat(result.err()).as("notes").isEmpty();
        return result.out();
    }

    /** Makes the project use such a Consul token, and gives its rules. */
    static String consul(Project project, String... flags) {
        String rules = Json.parse(printed(
                        project,
                        Stream.concat(Stream.of("--json"), Stream.of(flags)).toArray(String[]::new)))
                .at("/consul/rules")
                .asText();
        use(project, rules);
        return rules;
    }

    private static void use(Project project, String rules) {
        project.with(Map.of(
                "CONSUL_HTTP_TOKEN",
                Servers.consul().token(rules).path("SecretID").asText()));
    }

    /** Makes the project use such tokens, by doing what the printed commands say, and gives the text. */
    static String both(Project project, Simulator simulator, String... flags) {
        String text = printed(
                project,
                Stream.concat(Stream.of("--user", "least@pve", "--token", "ci"), Stream.of(flags))
                        .toArray(String[]::new));
        simulator.call("POST", "/access/users", Map.of("userid", "least@pve"));
        String secret = simulator
                .call("POST", "/access/users/least@pve/token/ci", Map.of("privsep", "1"))
                .path("value")
                .asText();
        text.lines().filter(line -> line.startsWith("pveum ")).forEach(line -> pveum(simulator, line));
        project.with(Map.of("PROXMOX_VE_API_TOKEN", "least@pve!ci=" + secret));
        if (text.contains("# Consul")) {
            use(project, text.substring(text.indexOf("# Consul")));
        }
        return text;
    }

    /** pveum passes its options on to the API under their own names. */
    private static void pveum(Simulator simulator, String line) {
        List<String> words = List.of(line.replace("'", "").split(" ", -1));
        boolean role = line.startsWith("pveum role add ");
        var parameters = new HashMap<>(Map.of(role ? "roleid" : "path", words.get(3)));
        for (int i = 4; i < words.size(); i += 2) {
            parameters.put(words.get(i).substring("--".length()), words.get(i + 1));
        }
        simulator.call(role ? "POST" : "PUT", role ? "/access/roles" : "/access/acl", parameters);
    }
}
