package dev.purlin.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.kit.value.Value;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WriteTest {
    private final Toys toys = new Toys();
    private final Plugin plugin = toys.start();

    @AfterEach
    void stop() {
        plugin.close();
    }

    @Test
    void anUpdateKeepsOutsideEditsOutOfTheStateAndOnTheServer() {
        Managed box = plugin.create(
                Toys.BOX, "{name: 'a', note: 'n', tags: ['a'], labels: {a: '1'}, drawers: [{slot: 's'}]}");
        toys.edit("a", "note", "theirs");
        toys.edit("a", "tags", List.of("a", "theirs"));
        toys.edit("a", "labels", Map.of("a", "1", "theirs", "1"));
        toys.edit("a", "room", "cellar");
        String next = "{name: 'a', note: 'n', tags: ['b'], labels: {a: '2'}, drawers: [{slot: 's', depth: 2}]}";

        box.up(next);

        Toys.Box stored = toys.boxes.get("a");
        assertThat(stored.note()).contains("theirs");
        assertThat(stored.tags()).containsOnly("b", "theirs");
        assertThat(stored.labels()).isEqualTo(Map.of("a", "2", "theirs", "1"));
        assertThat(box.output("room").text()).isEqualTo("cellar");
        assertThat(plugin.warnings())
                .singleElement()
                .asString()
                .startsWith("note, tags[theirs], labels.theirs changed outside");
        assertThat(box.preview(next).changes()).isEmpty();
        box.refresh();
        assertThat(box.preview(next).changes()).containsOnlyKeys("note", "tags[1]", "labels.theirs");
    }

    @Test
    void anOutsideEditInTheWayStopsTheUpdateUnlessAllowed() {
        Managed box = plugin.create(Toys.BOX, "{name: 'a', labels: {a: '1'}}");
        toys.edit("a", "labels", Map.of("a", "theirs"));

        assertThatThrownBy(() -> box.up("{name: 'a'}"))
                .hasMessageContainingAll("labels.a changed outside", "pulumi up --refresh");
        assertThat(toys.boxes.get("a").labels()).containsEntry("a", "theirs");
        try (Plugin allowed = Plugin.start(toys, "{}", Map.of("PURLIN_ON_CONFLICT", "overwrite"))) {
            box.in(allowed).up("{name: 'a'}");
            assertThat(allowed.warnings()).containsExactly("overwriting an outside change to labels.a");
        }
        assertThat(toys.boxes.get("a").labels()).isEmpty();
    }

    @Test
    void aSharedPropertyThatWasNeverDeclaredIsNoDrift() {
        Managed box = plugin.create(Toys.BOX, "{name: 'a'}");
        toys.edit("a", "tags", List.of("theirs"));
        box.refresh();

        assertThat(box.up("{name: 'a', size: 2}").changes()).containsOnlyKeys("size");
        assertThat(toys.boxes.get("a").tags()).containsOnly("theirs");
        assertThat(plugin.warnings()).isEmpty();
    }

    @Test
    void aFailureAfterCreationKeepsTheIdAndTheNextRunFinishes() {
        toys.afterCreate = () -> {
            toys.edit("a", "size", 1);
            throw new ProviderException("the second step failed");
        };
        Managed box = plugin.resource(Toys.BOX);

        assertThatThrownBy(() -> box.up("{name: 'a', size: 5}")).hasMessage("the second step failed");
        assertThat(box.id()).isEqualTo("a");
        assertThat(box.up("{name: 'a', size: 5}").op()).isEqualTo(Step.Op.UPDATE);
        assertThat(toys.boxes.get("a").size()).isEqualTo(5);
        assertThat(box.output("__purlin").fields()).containsOnlyKeys("serial");
    }

    @Test
    void finishingAFailedUpdateKeepsOutsideEditsToWhatItWasNotChanging() {
        Managed box = plugin.create(Toys.BOX, "{name: 'a', note: 'n', size: 2, colour: 'red'}");
        toys.duringUpdate = () -> {
            throw new ProviderException("it failed");
        };
        String next = "{name: 'a', note: 'n', size: 3, colour: 'blue'}";
        assertThatThrownBy(() -> box.up("{name: 'a', note: 'n', size: 3, colour: 'red'}"))
                .hasMessage("it failed");
        assertThatThrownBy(() -> box.up(next)).hasMessage("it failed");
        toys.duringUpdate = () -> {};
        toys.edit("a", "note", "theirs");

        box.up(next);

        assertThat(toys.boxes.get("a"))
                .returns(3, Toys.Box::size)
                .returns(Optional.of("blue"), Toys.Box::colour)
                .returns(Optional.of("theirs"), Toys.Box::note);
        assertThat(plugin.warnings()).singleElement().asString().startsWith("note changed outside Pulumi and is left");
        assertThat(box.output("__purlin").fields()).containsOnlyKeys("serial");
    }

    @Test
    void aTimeoutAndACancelEndAWait() {
        toys.afterCreate = () -> {
            Operation.status("waiting");
            Operation.sleep(Duration.ofHours(1));
        };
        Managed timed = plugin.resource(Toys.BOX).withTimeout(Duration.ofMillis(50));
        assertThatThrownBy(() -> timed.up("{}")).hasMessageContainingAll("timed out after 50ms", "customTimeouts");
        assertThat(timed.exists()).isTrue();

        CompletableFuture<Step> running =
                CompletableFuture.supplyAsync(() -> plugin.resource(Toys.BOX).up("{}"));
        Tools.await("the create", () -> plugin.logged(Operation.Level.STATUS).size() == 2);
        plugin.cancel();
        assertThatThrownBy(running::join).hasMessageContaining("cancelled");
    }

    @Test
    void aBugIsOneLineWithoutATrace() {
        toys.afterCreate = () -> List.of().get(0);

        assertThatThrownBy(() -> plugin.create(Toys.BOX, "{}"))
                .hasMessageMatching("this is a bug in Purlin.* at WriteTest.java:\\d+");
    }

    @Test
    void secrecyReachesDerivedOutputsAndSurvivesDrift() {
        Managed box = plugin.create(
                Toys.BOX,
                "{name: 'a', note: {$secret: 'hush'}, password: 'word', labels: {open: '1', shut: {$secret: '2'}}, tags: [{$secret: 'z'}, 'a']}");
        toys.edit("a", "labels", Map.of("open", "3", "shut", "4"));
        toys.edit("a", "tags", List.of("a", "y"));

        box.refresh();

        assertThat(box.output("shouted")).isEqualTo(Props.of("{$secret: 'HUSH'}"));
        for (Value side : List.of(box.state().outputs(), box.state().inputs())) {
            assertThat(side.get("password")).isEqualTo(Props.of("{$secret: 'word'}"));
            assertThat(side.get("labels")).isEqualTo(Props.of("{open: '3', shut: {$secret: '4'}}"));
            assertThat(side.get("tags")).isEqualTo(Props.of("{$secret: ['a', 'y']}"));
        }
    }

    @Test
    void aFilledInValueThatRepeatsASecretIsSecret() {
        assertThat(plugin.create(Toys.BOX, "{shelf: {$secret: 'attic'}}").output("room"))
                .isEqualTo(Props.of("{$secret: 'attic'}"));
    }

    @Test
    void aValueThatBecomesSecretLeavesThePlainState() {
        Managed box = plugin.create(Toys.BOX, "{name: 'a', shelf: 'hush'}");

        assertThat(box.up("{name: 'a', shelf: {$secret: 'hush'}}").op()).isEqualTo(Step.Op.UPDATE);
        assertThat(box.output("shelf")).isEqualTo(Props.of("{$secret: 'hush'}"));
    }

    @Test
    void secretsThatTheServerQuotesAreTakenOut() {
        assertThatThrownBy(() -> plugin.create(Toys.BOX, "{note: {$secret: 'bad news'}, password: 'word'}"))
                .hasMessage("the server dislikes \"[secret]\" with [secret]");
    }

    @Test
    void anImportGivesTerseInputsAndAdoptsCreateOnlyOnes() {
        plugin.create(Toys.BOX, "{name: 'a', tags: ['t'], template: 'base', drawers: [{slot: 's'}]}");

        Managed box = plugin.importing(Toys.BOX, "a");

        assertThat(box.state().inputs())
                .isEqualTo(Props.of("{name: 'a', tags: ['t'], room: 'attic', drawers: [{slot: 's', barcode: '#s'}]}"));
        assertThat(box.up("{name: 'a', tags: ['t'], template: 'base', drawers: [{slot: 's'}]}")
                        .op())
                .isEqualTo(Step.Op.SAME);
        assertThat(box.preview("{name: 'a', tags: ['t'], template: 'other', drawers: [{slot: 's'}]}")
                        .replaces())
                .isTrue();
        assertThatThrownBy(() -> plugin.importing(Toys.BOX, "none")).hasMessageContaining("does not exist");
    }

    @Test
    void aFunctionEchoesItsArgumentsAndRefusesBadOnes() {
        plugin.create(Toys.BOX, "{name: 'a', drawers: [{slot: 's'}]}");

        assertThat(plugin.invoke(Toys.GET_BOX, "{name: {$secret: 'a'}}"))
                .isEqualTo(Props.of("{name: {$secret: 'a'}, slot: 's', barcode: '#s'}"));
        assertThatThrownBy(() -> plugin.invoke(Toys.GET_BOX, "{nam: 'a'}")).hasMessageContaining("did you mean name?");
        assertThatThrownBy(() -> plugin.invoke("toys:index/no:no", "{}"))
                .hasMessageContaining("no function toys:index/no:no");
    }
}
