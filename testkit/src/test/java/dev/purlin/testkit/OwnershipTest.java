package dev.purlin.testkit;

import static dev.purlin.kit.value.Value.Special.NULL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.kit.ProviderException;
import dev.purlin.kit.host.State;
import dev.purlin.kit.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OwnershipTest {
    private static final String BOX = "{name: 'a', note: 'n', size: 2}";

    private final Toys toys = new Toys();
    private final List<Plugin> runs = new ArrayList<>();
    private final Managed box = run(toys).create(Toys.BOX, BOX);

    private Plugin run(Toys server) {
        runs.add(server.start());
        return runs.get(runs.size() - 1);
    }

    @AfterEach
    void stop() {
        runs.forEach(Plugin::close);
    }

    @Test
    void aReplacementInPlaceOutlivesItsOldSelfAlsoInALaterRun() {
        Managed replaced = box.in(run(toys));
        Managed old = replaced.replaceFirst(BOX);
        Plugin later = run(toys);
        Managed pending = old.in(later);

        old.destroy();
        replaced.in(later).up(BOX);
        pending.destroy();

        assertThat(toys.boxes).containsKey("a");
    }

    @Test
    void aReplacementThatDeletesFirstDoesDelete() {
        toys.afterCreate = () -> assertThat(toys.deleted).containsExactly("a");
        assertThat(box.in(run(toys)).up("{name: 'a', shelf: 'top'}").op()).isEqualTo(Step.Op.DELETE_THEN_REPLACE);
    }

    @Test
    void aResourceThatMovesToAnotherClusterLeavesTheOldOne() {
        var other = new Toys();
        Plugin there = run(other);
        there.resource(Toys.BOX, "moved").up(BOX);

        box.in(run(toys).beside(there)).destroy();

        assertThat(toys.boxes).isEmpty();
        assertThat(other.boxes).containsKey("a");
    }

    @Test
    void aRefreshClaimsNothing() {
        Plugin plugin = run(toys);
        box.another(plugin).withState(box.state()).refresh();
        box.in(plugin).destroy();
        assertThat(toys.boxes).isEmpty();
    }

    @Test
    void aPreviewWarnsOfADocumentThatIsNowBlank() {
        Plugin plugin = run(toys);
        Managed own = box.in(plugin);
        own.up("{name: 'a', recipe: '{\"flour\": 1}'}");

        own.preview("{name: 'a', recipe: '{}'}");
        assertThat(plugin.warnings()).isEmpty();
        own.preview("{name: 'a', recipe: ''}");
        assertThat(plugin.warnings()).singleElement().asString().startsWith("recipe is now blank");
    }

    @ParameterizedTest
    @ValueSource(strings = {"drawers[0].depth", "drawers[*].depth"})
    void anIgnoredPositionMustNotComeToNameAnotherElement(String ignored) {
        box.ignoring(ignored).up("{name: 'a', drawers: [{slot: 's', depth: 1}]}");

        assertThat(box.preview("{name: 'a', drawers: [{slot: 's', depth: 1}, {slot: 't'}]}")
                        .op())
                .isEqualTo(Step.Op.UPDATE);
        assertThatThrownBy(() -> box.preview("{name: 'a', drawers: [{slot: 't', depth: 1}, {slot: 's'}]}"))
                .hasMessageContainingAll("drawers[0] is now another element", "ignoreChanges", ignored);
    }

    @Test
    void aRemovalThatFailedIsMadeByTheNextRun() {
        box.up("{name: 'a', tags: ['t']}");
        toys.duringUpdate = () -> {
            throw new ProviderException("it failed");
        };
        assertThatThrownBy(() -> box.up("{name: 'a'}")).hasMessage("it failed");

        toys.duringUpdate = () -> {};
        box.up("{name: 'a'}");
        assertThat(toys.boxes.get("a").tags()).isEmpty();
    }

    @Test
    void anEditToWhatAFailedUpdateWasChangingStopsTheNextOne() {
        toys.duringUpdate = () -> {
            throw new ProviderException("it failed");
        };
        assertThatThrownBy(() -> box.up("{name: 'a', note: 'ours'}")).hasMessage("it failed");
        toys.edit("a", "note", "theirs");

        assertThatThrownBy(() -> box.up("{name: 'a', note: 'ours'}"))
                .hasMessageContaining("note changed outside Pulumi");
    }

    @Test
    void theNotesOfAFailedUpdateKeepItsSecrets() {
        toys.duringUpdate = () -> {
            throw new ProviderException("it failed");
        };
        assertThatThrownBy(() -> box.up("{name: 'a', note: {$secret: 'hush'}}")).hasMessage("it failed");
        assertThat(box.output("__purlin.attempts")).isInstanceOf(Value.Hidden.class);
    }

    @Test
    void aWriteThatFailedUnderFormat2IsFinished() {
        State state = box.state();
        Value ahead = state.outputs()
                .with("size", Props.of("3"))
                .with("__purlin", Props.of("{unfinished: true, changing: ['size']}"));
        toys.edit("a", "note", "theirs");

        box.withState(new State(state.id(), ahead, state.inputs()))
                .up("{name: 'a', note: 'n', size: 3, colour: 'red'}");

        assertThat(toys.boxes.get("a")).returns(3, Toys.Box::size).returns(Optional.of("theirs"), Toys.Box::note);
        assertThat(box.output("__purlin")).isEqualTo(NULL);
    }
}
