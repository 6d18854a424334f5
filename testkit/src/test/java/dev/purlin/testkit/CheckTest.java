package dev.purlin.testkit;

import static dev.purlin.kit.value.Value.Special.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.purlin.kit.rpc.Structs;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pulumirpc.Provider.CheckRequest;
import pulumirpc.Provider.CheckResponse;

class CheckTest {
    private final Plugin plugin = new Toys().start();
    private final Managed box = plugin.resource(Toys.BOX, "logical");

    @AfterEach
    void stop() {
        plugin.close();
    }

    @Test
    void reportsEveryFailureAtOnce() {
        assertThat(
                        box.problems(
                                "{nots: 'x', serial: 1, size: 100, colour: 'green', ttl: '5', recipe: '{\"a\": }', tags: 'a', drawers: [{depth: 1.5}], lid: [{}, {}]}"))
                .containsExactlyInAnyOrder(
                        "nots is not a known property; did you mean note?",
                        "serial is an output and cannot be set; remove it",
                        "size must be at most 99",
                        "colour must be one of red, blue",
                        "ttl must be a duration with a unit, such as 500ms, 30s or 1h30m",
                        "recipe is not valid JSON: the fault is at line 1, column 7",
                        "tags must be a list, not a string",
                        "drawers[0].slot is required; set it",
                        "drawers[0].depth must be a whole number, not a fraction",
                        "lid takes one element at most; merge them into one");
    }

    @Test
    void rulesWaitForUnknownsButOtherRulesRun() {
        assertThat(
                        box.problems(
                                "{steps: ['$unknown'], size: '$unknown', drawers: ['$unknown', {slot: '$unknown'}, {slot: '$unknown', depth: 1}]}"))
                .isEmpty();
        assertThat(box.problems("{recipe: '{}', template: '$unknown', steps: ['']}"))
                .containsExactly("steps must not have an empty step");
        assertThat(box.problems("{recipe: '{}', template: 't'}"))
                .containsExactly("template cannot be combined with recipe; remove one of them");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1c4a061d-8072-4f0a-a4cb-0ff528b18fe7",
                "3eeb2bf0-c639-47a8-9e75-3b44932eb421",
                "6a19a0b0-7e62-4c92-b797-7f8e31da9cc2",
                "dd056dcd-154b-4c76-9bd3-c8f88648b5ff",
                "030794c1-ac77-496b-92df-f27374a8bd58",
                "e48ece36-62e2-4504-bad9-02848725956a"
            })
    void everySentinelIsUnknownWhateverTheType(String sentinel) {
        assertThat(box.preview("{size: '@', drawers: '@'}".replace("@", sentinel))
                        .outputs()
                        .get("size"))
                .isEqualTo(UNKNOWN);
    }

    @Test
    void takesLooseScalarsAndPythonsOwnKeys() {
        box.up("{name: 'a', size: '12', sealed: 'true', labels: {n: 5}, lid: [{hinge_side: 'left'}]}");

        assertThat(box.state().inputs())
                .isEqualTo(
                        Props.of("{name: 'a', size: 12, sealed: true, labels: {n: '5'}, lid: [{hingeSide: 'left'}]}"));
    }

    @Test
    void anAutomaticNameFollowsTheSeedIsKeptAndIsRenewedOnReplacement() {
        var seeded = CheckRequest.newBuilder()
                .setUrn("urn:pulumi:s::p::parent$" + Toys.BOX + "::a::b")
                .setRandomSeed(ByteString.copyFromUtf8("seed"))
                .build();
        assertThat(plugin.rpc().check(seeded)).isEqualTo(plugin.rpc().check(seeded));
        assertThat(Structs.toValue(plugin.rpc().check(seeded).getInputs())
                        .get("name")
                        .text())
                .matches("a::b-[0-9a-f]{7}");

        box.up("{}");
        String name = box.id();
        assertThat(box.state().inputs().get("__defaults")).isEqualTo(Props.of("['name', 'size']"));
        assertThat(box.up("{}").op()).isEqualTo(Step.Op.SAME);
        assertThat(box.up("{shelf: 'top'}").op()).isEqualTo(Step.Op.REPLACE);
        assertThat(box.id()).startsWith("logical-").isNotEqualTo(name);
    }

    @Test
    void theStacksNamingOptionsAreObeyed() {
        var request = CheckRequest.newBuilder().setUrn("urn:pulumi:s::p::" + Toys.BOX + "::a");
        request.getAutonamingBuilder().setProposedName("exact").setMode(CheckRequest.AutonamingOptions.Mode.ENFORCE);
        assertThat(Structs.toValue(plugin.rpc().check(request.build()).getInputs())
                        .get("name")
                        .text())
                .isEqualTo("exact");

        request.getAutonamingBuilder().setMode(CheckRequest.AutonamingOptions.Mode.DISABLE);
        assertThat(plugin.rpc().check(request.build()).getFailures(0).getReason())
                .startsWith("name is required");
    }

    @Test
    void aFailureNeverHasTheEnginePrintASecret() {
        CheckResponse response = plugin.rpc()
                .check(CheckRequest.newBuilder()
                        .setUrn("urn:pulumi:s::p::" + Toys.BOX + "::a")
                        .setNews(Structs.of(
                                Props.of("{colour: {$secret: 'green'}, ttl: 'x', labels: {$secret: {hidden: []}}}")))
                        .build());

        assertThat(response.getFailuresList())
                .extracting(failure -> failure.getProperty())
                .containsExactlyInAnyOrder("", "ttl", "");
        assertThat(response.getFailuresList().toString()).doesNotContain("green", "hidden");
    }
}
