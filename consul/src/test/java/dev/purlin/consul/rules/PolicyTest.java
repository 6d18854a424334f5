package dev.purlin.consul.rules;

import static dev.purlin.testkit.LifecycleSuite.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.consul.Cluster;
import dev.purlin.kit.value.Json;
import dev.purlin.testkit.Api;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyTest {
    private static final String SAMPLE = """
            # The shop's own.
            key_prefix "shop/" { policy = "write" } // and a remark
            /* Two
               lines. */ service "web" {
              policy     = "read",
              intentions = "write"
            }
            key = { "a\\tb\\u00e9\\303\\251${x"}" { policy = "list" } }
            Operator = "read"
            """;

    @RegisterExtension
    final Cluster cluster = Cluster.real();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        key_prefx "secret/" { policy = "deny" }           | 1 | key_prefx is no kind of rule, so Consul ignores it; did you mean key_prefix?
        acl = "read"¶¶key "a" {¶policy = "wirte" }        | 4 | "wirte" is no policy for key; did you mean write?
        key "${x\\}" { policy = "read" }                  | 1 | this escape is unknown
        service "a" { policy = "list" }                   | 1 | "list" is no policy for service
        service "a" { policy = "read"¶intention = "deny" } | 2 | did you mean intentions?
        {"key": {"a": {"policy": "read"}},¶"nodes": {}}   | 2 | did you mean node?
        namespace "a" {¶servce "b" { policy = "read" } }  | 2 | did you mean service?
        key "a" { }                                       | 1 | has no policy
        node = "read"                                     | 1 | takes a name and a block
        ¶key "a" { policy = “read” }                      | 2 | straight double quotes
        ¶key "a" { policy = "read"¶¶                      | 2 | lacks its }
        {"acl": "read"¶"operator": "read"}                | 2 | not valid JSON
        """)
    void aMistakeIsFlaggedWithItsLine(String rules, int line, String text) {
        for (String lineEnd : List.of("\n", "\r\n")) {
            assertThat(Policy.parse(rules.replace("¶", lineEnd)).faults())
                    .singleElement()
                    .satisfies(fault -> {
                        assertThat(fault.line()).isEqualTo(line);
                        assertThat(fault.text()).contains(text);
                    });
        }
    }

    @Test
    void commentsEscapesAndLineEndsChangeNothing() {
        Policy policy = Policy.parse(SAMPLE);

        assertThat(policy.faults()).isEmpty();
        assertThat(policy.rules()).hasSize(5).containsEntry(new Selector("", "key", false, "a\tbéé${x\"}"), Level.LIST);
        assertThat(Policy.parse(SAMPLE.replace("\n", "\r\n"))).isEqualTo(policy);
    }

    @Test
    void hugeAndDeepTextsEnd() {
        assertThat(Policy.parse("key \"" + "a".repeat(400_000) + "\" { policy = \"read\" } /*" + "*".repeat(400_000)
                                + "/")
                        .faults())
                .isEmpty();
        for (String text : List.of("a {", "a = [", "{\"a\":")) {
            assertThat(Policy.parse(text.repeat(100_000)).faults()).hasSize(1);
        }
    }

    /** Each text is the sample with a few characters changed. */
    @Test
    void whatIsFlaggedAsUnreadableConsulRefusesAndWhatIsNotFlaggedItTakes() {
        var random = new Random(15);
        String signs = "{}[]\"=,#/*\\$ \n-.1a<é";
        var verdicts = new HashSet<Boolean>();
        String id = cluster.api
                .put("acl/policy", "{Name: '%s'}".formatted(unique()))
                .path("ID")
                .asText();
        for (int round = 0; round < Integer.getInteger("purlin.seeds", 1) * 600; round++) {
            var text = new StringBuilder(SAMPLE);
            for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
                int at = random.nextInt(text.length());
                text.replace(
                        at,
                        at + random.nextInt(2),
                        random.nextBoolean() ? "" : String.valueOf(signs.charAt(random.nextInt(signs.length()))));
            }
            List<Policy.Fault> faults = Policy.parse(text.toString()).faults();
            // Consul takes a rule that it ignores.
            if (faults.isEmpty()
                    || faults.stream().noneMatch(fault -> fault.text().contains("ignores"))) {
                boolean taken = takes(id, text.toString());
                assertThat(taken)
                        .as("whether Consul takes %s%nwith the faults %s", text, faults)
                        .isEqualTo(faults.isEmpty());
                verdicts.add(taken);
            }
        }
        assertThat(verdicts).hasSize(2);
    }

    private boolean takes(String id, String rules) {
        try {
            return cluster.api
                            .send(
                                    "PUT",
                                    "acl/policy/" + id,
                                    Json.bytes(Json.object()
                                            .put("Name", "fuzz" + id)
                                            .put("Rules", rules)))
                            .statusCode()
                    == 200;
        } catch (UncheckedIOException panicked) {
            return false;
        }
    }

    @Test
    void accessIsWhatConsulDecidesOnGeneratedPolicies() {
        var random = new Random(15);
        List<String> names = List.of("", "a", "ab", "abc", "b", "é");
        List<Selector> asked = Stream.concat(
                        Stream.of("acl", "operator", "keyring").map(Selector::whole),
                        Stream.of("key", "service", "intention", "node")
                                .flatMap(kind -> Stream.concat(names.stream(), Stream.of("abz", "z"))
                                        .map(name -> new Selector("", kind, false, name))))
                .toList();
        var seen = new HashSet<Level>();
        for (int round = 0; round < Integer.getInteger("purlin.seeds", 1) * 40; round++) {
            List<String> texts = Stream.generate(() -> generated(random, names))
                    .limit(1 + random.nextInt(3))
                    .toList();
            List<Policy> policies = texts.stream().map(Policy::parse).toList();
            assertThat(policies)
                    .as("%s", texts)
                    .allMatch(policy -> policy.faults().isEmpty());
            var access = new Access(policies, false);
            Api caller = callerWith(texts);
            for (Level level : List.of(Level.READ, Level.LIST, Level.WRITE)) {
                List<Selector> selectors = asked.stream()
                        .filter(selector ->
                                level != Level.LIST || selector.kind().equals("key"))
                        .toList();
                ArrayNode questions = Json.array();
                selectors.forEach(one -> questions
                        .addObject()
                        .put("Resource", one.kind())
                        .put("Segment", one.name())
                        .put("Access", level.word()));
                JsonNode answers = Json.parse(caller.send("POST", "internal/acl/authorize", Json.bytes(questions))
                        .body());
                for (int i = 0; i < selectors.size(); i++) {
                    seen.add(access.on(selectors.get(i)));
                    assertThat(access.on(selectors.get(i)).compareTo(level) >= 0)
                            .as("%s on %s under %s", level, selectors.get(i), texts)
                            .isEqualTo(answers.get(i).get("Allow").asBoolean());
                }
            }
        }
        assertThat(seen).containsExactlyInAnyOrder(Level.values());
    }

    private Api callerWith(List<String> texts) {
        ObjectNode token = Json.object();
        texts.forEach(text -> token.withArrayProperty("Policies")
                .addObject()
                .set(
                        "ID",
                        cluster.api
                                .put(
                                        "acl/policy",
                                        Json.object().put("Name", unique()).put("Rules", text))
                                .get("ID")));
        return new Api(
                Cluster.server().address() + "/v1/",
                Map.of(
                        "X-Consul-Token",
                        cluster.api.put("acl/token", token).path("SecretID").asText()));
    }

    private static String generated(Random random, List<String> names) {
        boolean json = random.nextBoolean();
        List<String> words = List.of("deny", "read", "write", "list");
        var statements = new ArrayList<String>();
        for (int i = random.nextInt(7); i >= 0; i--) {
            String kind = List.of("key", "service", "node", "acl", "operator").get(random.nextInt(5));
            String word = '"' + words.get(random.nextInt(kind.equals("key") ? 4 : 3)) + '"';
            String is = json ? ": " : " = ";
            if (kind.matches("acl|operator")) {
                statements.add('"' + kind + '"' + is + word);
                continue;
            }
            String body = "{ \"policy\"" + is + word
                    + (kind.equals("service") && random.nextBoolean()
                            ? ", \"intentions\"" + is + '"' + words.get(random.nextInt(3)) + '"'
                            : "")
                    + " }";
            String name = '"'
                    + names.get(random.nextInt(names.size())).replace("é", random.nextBoolean() ? "é" : "\\u00e9")
                    + '"';
            String head = '"' + kind + (random.nextBoolean() ? "_prefix" : "") + '"';
            List<String> forms = json
                    ? List.of("%s: {%s: %s}", "%s: [{%s: [%s]}]")
                    : List.of("%s %s %s", "%s = { %s = %s }", "%s { %s %s } # remark\r\n");
            statements.add(forms.get(random.nextInt(forms.size())).formatted(head, name, body));
        }
        return json ? "{" + String.join(",\n", statements) + "}" : String.join("\n", statements);
    }
}
