package dev.purlin.proxmox.firewall;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.simulator.guest.Guests;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import dev.purlin.testkit.Step;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RulesTest extends FirewallSuite {
    private static final String LIST = CLUSTER + "/rules";

    @Override
    protected Scenario scenario(String unique) {
        String path = "/nodes/" + node + "/firewall/rules";
        return new Scenario(
                        RULES,
                        "{nodeName: '" + node
                                + "', rules: [{type: 'IN', action: 'ACCEPT', macro: 'ssh'}, {securityGroup: 'web'}]}")
                .storedAs(rules -> {
                    assertThat(column(path, "action")).containsExactly("ACCEPT", "web");
                    assertThat(column(path, "enable")).containsExactly("1", "1");
                    assertThat(rules.output("rules[1].pos").text()).isEqualTo("1");
                })
                .updating(
                        "{rules: [{securityGroup: 'web', comment: 'first'}, {type: 'out', action: 'DROP', enabled: false}]}")
                .removing("rules")
                .replacing("{nodeName: null}")
                .drifting(rules -> api.put(path + "/1", "{moveto: 0}"))
                .deletedBy(rules -> Stream.of("/1", "/0").forEach(position -> api.delete(path + position)))
                .importedBy(rules -> "node/" + node)
                .without(Scenario.Part.EDIT_THAT_STAYS, "the rules are one value");
    }

    @Test
    void sendsEveryField() {
        withRules(fillForGuests(RULES, ""))
                .with("{'rules.iface': 'net{n}', 'rules.securityGroup': 'web{n}'}")
                .exclusive(
                        "rules.securityGroup",
                        "rules.type rules.action rules.macro rules.source rules.dest rules.proto rules.sport rules.dport rules.log")
                .onWire(rules -> api.get(firewallOf(rules) + "/rules"))
                .named("{rules: '', 'rules.securityGroup': 'action'}")
                .verify();
    }

    @Test
    void putsARuleBeforeSecurityGroupsWithOneWrite() {
        String groups = "{securityGroup: 'web'}, {securityGroup: 'ops'}]}";
        Managed rules = cluster.plugin().create(RULES, "{rules: [" + groups);
        int before = cluster.writes().size();
        rules.up("{rules: [{type: 'in', action: 'ACCEPT', proto: 'tcp', dport: '8443'}, " + groups);
        assertThat(column(LIST, "action")).containsExactly("ACCEPT", "web", "ops");
        assertThat(cluster.writes()).hasSize(before + 1);
        assertThat(rules.id()).isEqualTo("rule-1080330196");
    }

    @Test
    void movesOnlyTheRuleThatChangedPlace() {
        Managed rules = create(1, 2, 3, 4);
        int before = cluster.writes().size();
        rules.up(inputs(2, 3, 4, 1));
        assertThat(column(LIST, "dport")).containsExactly("2", "3", "4", "1");
        assertThat(cluster.writes()).hasSize(before + 1);
    }

    @Test
    void aClosingDropIsNeverActiveAboveItsExceptions() {
        Managed rules = create(22);
        var firstActive = new CopyOnWriteArrayList<String>();
        cluster.simulator()
                .onExchange(sent -> firstActive.add(api.get(LIST)
                        .valueStream()
                        .filter(rule -> rule.path("enable").asInt() == 1)
                        .map(rule -> rule.path("action").asText())
                        .findFirst()
                        .orElse("none")));
        rules.up(inputs(2222).replace("]", ", {type: 'in', action: 'DROP'}]"));
        assertThat(firstActive).containsOnly("ACCEPT");
        assertThat(column(LIST, "action")).containsExactly("ACCEPT", "DROP");
    }

    @Test
    void stopsAtAnOutsideRuleUntilItIsShown() {
        Managed rules = create(1, 2);
        addRule(LIST, 9);
        assertThatThrownBy(() -> rules.up(inputs(2))).hasMessageContaining("rules changed outside Pulumi");
        assertThat(column(LIST, "dport")).containsExactly("9", "1", "2");
        rules.refresh();
        rules.up(inputs(2));
        assertThat(column(LIST, "dport")).containsExactly("2");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRuleAddedBetweenReadAndEditNeverShiftsTheEdit(boolean overwrite) {
        cluster.with("PURLIN_ON_CONFLICT", overwrite ? "overwrite" : "fail");
        Managed rules = create(1, 2);
        cluster.faults().on("DELETE", ".*").run(() -> addRule(LIST, 9));
        if (overwrite) {
            rules.up(inputs(1));
        } else {
            assertThatThrownBy(() -> rules.up(inputs(1))).hasMessageContaining("rules changed outside Pulumi");
        }
        assertThat(column(LIST, "dport")).isEqualTo(overwrite ? List.of("1") : List.of("9", "1", "2"));
    }

    @Test
    void aRefusedRuleKeepsTheOldOnesAndTheUpdateResumes() {
        Managed rules = create(1);
        assertThatThrownBy(() -> rules.up(inputs(2, 70_000, 3))).hasMessageContaining("dport");
        assertThat(column(LIST, "dport")).containsExactly("3", "1");
        assertThat(column(LIST, "enable")).containsExactly("0", "1");
        rules.up(inputs(2, 3));
        assertThat(column(LIST, "dport")).containsExactly("2", "3");
    }

    @Test
    void neitherCreateNorDeleteTouchesRulesOfOthers() {
        Managed rules = create(1, 2);
        addRule(LIST, 9);
        rules.destroy();
        assertThatThrownBy(() -> create(1)).hasMessageContaining("import it by the ID cluster");
        assertThat(column(LIST, "dport")).containsExactly("9");
    }

    @Test
    void followsItsGuestToAnotherNodeWithoutAWrite() {
        String inputs = "{nodeName: '%s', vmId: " + guest("qemu") + ", rules: " + accepting(22) + "}";
        Managed rules = cluster.plugin().create(RULES, inputs.formatted(node));
        cluster.simulator()
                .edit(
                        Guests.class,
                        guests -> guests.find(guest("qemu")).orElseThrow().moveTo("pve2"));
        cluster.faults().nodeDown("pve1");
        assertThat(rules.up(inputs.formatted("pve2")).op()).isEqualTo(Step.Op.UPDATE);
        assertThat(cluster.writes()).hasSize(1);
    }

    @Test
    void randomEditsEndInTheDeclaredOrder() {
        var random = new Random(7);
        Managed rules = create();
        for (int round = 0; round < 30; round++) {
            // Few ports, so that rules repeat and differ only in their details.
            List<List<String>> wanted = Stream.generate(() -> List.of(
                            Integer.toString(1 + random.nextInt(5)),
                            Integer.toString(random.nextInt(2)),
                            random.nextBoolean() ? "" : "note"))
                    .limit(random.nextInt(7))
                    .toList();
            String inputs = wanted.stream()
                    .map(rule -> "{type: 'in', action: 'DROP', proto: 'tcp', dport: '%s', enabled: %s, comment: '%s'}"
                            .formatted(rule.get(0), rule.get(1).equals("1"), rule.get(2)))
                    .collect(Collectors.joining(", ", "{rules: [", "]}"));
            cluster.faults()
                    .on("POST|PUT|DELETE", ".*")
                    .skip(random.nextInt(4))
                    .afterHandler()
                    .drop();
            rules.up(inputs);
            cluster.faults().clear();
            assertThat(api.get(LIST)
                            .valueStream()
                            .map(rule -> Stream.of("dport", "enable", "comment")
                                    .map(key -> rule.path(key).asText())
                                    .toList()))
                    .as("round %d", round)
                    .containsExactlyElementsOf(wanted);
            assertThat(rules.preview(inputs).changes()).isEmpty();
        }
        assertThat(cluster.requests("PUT|DELETE", ".*"))
                .isNotEmpty()
                .noneMatch(sent -> sent.parameter("digest").isEmpty());
    }

    @Test
    void aKilledCreateIsResumed() {
        int[] ports = IntStream.rangeClosed(1, 20).toArray();
        cluster.faults().on("POST|PUT", ".*").skip(8).always().reply(500, "killed");
        assertThatThrownBy(() -> create(ports)).hasMessageContaining("killed");
        assertThat(column(LIST, "dport")).hasSize(8);
        cluster.faults().clear();

        create(ports);

        assertThat(column(LIST, "dport"))
                .isEqualTo(IntStream.of(ports).mapToObj(Integer::toString).toList());
        assertThat(column(LIST, "enable")).containsOnly("1");
    }

    @Test
    void aCreateThatMeetsARivalSaysWhatIsLiveAndOwnsOnlyItsOwn() {
        Managed rules = cluster.plugin().resource(RULES);
        cluster.faults().on("POST", ".*").skip(1).run(() -> addRule(LIST, 9));

        assertThatThrownBy(() -> rules.up(inputs(1, 2, 3)))
                .hasMessageEndingWith(
                        "the list now holds 4 rules: in ACCEPT tcp 1, in ACCEPT tcp 2 (disabled), in ACCEPT tcp 9, in ACCEPT tcp 3 (disabled)");

        rules.destroy();
        assertThat(column(LIST, "dport")).containsExactly("9");
    }

    @Test
    void theListIsReadAFewTimesHoweverLongItIs() {
        cluster.notOnHost("it would write hundreds of rules");
        Managed rules = create(IntStream.rangeClosed(1, 200).toArray());
        assertThat(cluster.requests("GET", LIST)).hasSize(4);
        assertThat(cluster.writes()).hasSize(399);

        rules.destroy();
        assertThat(cluster.requests("GET", LIST)).hasSize(7);
    }

    /** The digest is what copy_list_with_digest of pve-firewall gives for these rules. */
    @Test
    void theDigestIsProxmoxs() {
        assertThat(
                        RuleEditor.digestOf(
                                List.of(
                                        (ObjectNode)
                                                Props.json("{type: 'out', action: 'DROP', enable: 0, errors: {a: 1}}"),
                                        (ObjectNode)
                                                Props.json(
                                                        "{type: 'in', action: 'ACCEPT', comment: 'Grüße', enable: 1, ipversion: 4, 'icmp-type': 'any', iface: 'net0'}"))))
                .isEqualTo("a0fb6d5e36d236243724158f6b7afb82d56b1d89");
    }

    @Test
    void refusesRulesThatCannotWork() {
        assertThat(cluster.plugin().resource(RULES).problems("""
                        {nodeName: 'pve1', vmId: 100, rules: [{securityGroup: 'web', dport: '80'}, {type: 'in', dport: '80'},
                         {type: 'forward', action: 'DROP', iface: 'eth0', pos: 0}]}"""))
                .extracting(problem -> problem.split("[ :]", 2)[0])
                .containsExactlyInAnyOrder(
                        "rules[0].dport",
                        "rules[1].action",
                        "rules[1].proto",
                        "rules[2].type",
                        "rules[2].iface",
                        "rules[2].pos");
    }

    private Managed create(int... ports) {
        return cluster.plugin().create(RULES, inputs(ports));
    }

    private static String inputs(int... ports) {
        return "{rules: " + accepting(ports) + "}";
    }
}
