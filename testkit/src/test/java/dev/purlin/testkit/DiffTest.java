package dev.purlin.testkit;

import static dev.purlin.kit.value.Value.Special.NULL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.kit.host.State;
import dev.purlin.kit.schema.Schema;
import dev.purlin.kit.value.Value;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffTest {
    private final Toys toys = new Toys();
    private final Plugin plugin = toys.start();

    @AfterEach
    void stop() {
        plugin.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ttl: '90s'                                  | ttl: '1m30s'                                | {}
            ttl: '0s', note: '', labels: {}, lid: [{}]  | size: 10                                    | {}
            recipe: '{"a":1,"b":2.0}'                   | recipe: '{ "b": 2, "a": 1 }'                | {}
            tags: ['a', 'b']                            | tags: ['b', 'a']                            | {}
            drawers: [{slot: 'a'}, {slot: 'b'}]         | drawers: [{slot: 'b'}, {slot: 'a'}]         | {}
            room: 'cellar'                              | size: 10                                    | {}
            size: 10                                    | sealed: false                               | {sealed=ADD}
            size: 20                                    | note: 'n'                                   | {note=ADD, size=UPDATE}
            steps: ['a', 'b']                           | steps: ['b']                                | {steps[0]=UPDATE, steps[1]=DELETE}
            tags: ['a']                                 | size: 10                                    | {tags[0]=DELETE}
            labels: {a: '1', 'b.c': ''}                 | labels: {a: '1', d: ''}                     | {labels.d=ADD, labels["b.c"]=DELETE}
            drawers: [{slot: 'a'}, {slot: 'b'}]         | drawers: [{slot: 'b', depth: 2}, {slot: 'a'}] | {drawers[0].depth=ADD}
            lid: [{material: 'tin'}]                    | lid: [{material: 'oak'}]                    | {lid[0].material=UPDATE_REPLACE}
            size: 10                                    | lid: [{material: 'oak'}]                    | {lid[0].material=ADD_REPLACE}
            size: 10                                    | lid: '$unknown'                             | {lid=ADD_REPLACE}
            labels: {a: '1'}                            | labels: {a: '$unknown'}                     | {labels.a=UPDATE}
            labels: {$secret: {hidden: '1'}}            | labels: {$secret: {hidden: '2'}}            | {labels=UPDATE}
            password: 'one'                             | password: 'two'                             | {password=UPDATE}
            size: 10                                    | template: 't'                               | {template=ADD_REPLACE}
            """)
    void comparesByMeaning(String before, String after, String changes) {
        Managed box = plugin.create(Toys.BOX, "{" + before + "}");
        box.refresh();

        assertThat(box.preview("{" + after + "}").changes()).hasToString(changes);
    }

    @Test
    void aReplacementDeletesFirstOnlyIfTheIdentityStays() {
        Managed box = plugin.create(Toys.BOX, "{name: 'a'}");

        assertThat(box.preview("{name: 'a', shelf: 'top'}").op()).isEqualTo(Step.Op.DELETE_THEN_REPLACE);
        assertThat(box.preview("{name: 'b', shelf: 'top'}").op()).isEqualTo(Step.Op.REPLACE);
    }

    @Test
    void aPreviewKnowsWhatTheServerWillNotChange() {
        Managed box = plugin.resource(Toys.BOX);

        assertThat(box.preview("{name: 'a', drawers: [{slot: 's'}]}").outputs())
                .isEqualTo(
                        Props.of(
                                "{name: 'a', size: 10, drawers: [{slot: 's', barcode: '$unknown'}], room: '$unknown', shouted: '$unknown', serial: '$unknown'}"));
        assertThat(toys.boxes).isEmpty();

        box.up("{name: 'a'}");
        assertThat(box.preview("{name: 'a', note: 'n'}").outputs().with("__purlin", NULL))
                .isEqualTo(
                        Props.of(
                                "{id: 'a', name: 'a', note: 'n', size: 10, tags: [], room: 'attic', shouted: '$unknown', serial: 7}"));
    }

    @Test
    void ignoredPathsAreNeitherShownNorWritten() {
        String inputs = "{name: 'a', size: %d, labels: {a: '1'}, drawers: [{slot: 's', depth: 1}]}";
        Managed box = plugin.create(Toys.BOX, inputs.formatted(1)).ignoring("labels", "drawers[*].depth");
        toys.edit("a", "labels", Map.of("a", "2"));
        toys.edit("a", "drawers", List.of(Map.of("slot", "s", "depth", 5)));
        box.refresh();

        assertThat(box.up(inputs.formatted(2)).changes()).containsOnlyKeys("size");
        assertThat(toys.boxes.get("a").labels()).containsEntry("a", "2");
        assertThat(toys.boxes.get("a").drawers())
                .singleElement()
                .matches(drawer -> drawer.depth().orElseThrow() == 5);
    }

    @Test
    void driftIsMeasuredAgainstWhatTheServerMadeOfOurWrite() {
        String inputs = "{name: 'a', recipe: '{\"share\": 33.333}'}";
        Managed box = plugin.create(Toys.BOX, inputs);
        box.refresh();
        assertThat(box.preview(inputs).changes()).isEmpty();

        toys.edit("a", "recipe", "{\"share\": 50}");
        box.refresh();
        assertThat(box.preview(inputs).changes()).containsOnlyKeys("recipe");
    }

    @Test
    void stateFromTheBridgeShowsNoChangeAndKeepsItsMeta() {
        Managed box = plugin.create(Toys.BOX, "{name: 'box-1234567', labels: {a: '1'}}")
                .withState(new State(
                        "box-1234567",
                        Props.of(
                                "{id: 'box-1234567', name: 'box-1234567', size: 10, note: '', shelf: null, tags: [], lid: null, labels: {a: '1'}, room: 'attic', __meta: 'm', __pulumi_raw_state_delta: {obj: {}}}"),
                        Props.of("{name: 'box-1234567', labels: {a: '1', __defaults: []}, __defaults: ['name']}")));

        assertThat(box.preview("{labels: {a: '1'}}").op()).isEqualTo(Step.Op.SAME);
        box.up("{note: 'n'}");
        assertThat(box.state().outputs().fields())
                .containsKeys("id", "__meta")
                .doesNotContainKey("__pulumi_raw_state_delta");
    }

    @Test
    void outputsInTheBridgesOwnFormReplaceNothingButDriftDoes() {
        Managed box = plugin.create(Toys.BOX, "{name: 'a', shelf: 'top'}");
        box.withState(new State(
                "a",
                box.state().outputs().with("shelf", new Value.Str("TOP")),
                box.state().inputs()));
        assertThat(box.preview("{name: 'a', shelf: 'top'}").op()).isEqualTo(Step.Op.SAME);

        toys.edit("a", "shelf", "bottom");
        box.refresh();
        assertThat(box.preview("{name: 'a', shelf: 'top'}").replaces()).isTrue();
    }

    @Test
    void anOldTokenKeepsItsOwnNamesAndMovesThroughAnAlias() {
        Managed old = plugin.create(Toys.OLD_BOX, "{name: 'a', remark: 'n'}");

        assertThat(old.output("remark").text()).isEqualTo("n");
        assertThat(old.preview("{name: 'a', remark: 'm'}").changes()).containsOnlyKeys("remark");
        assertThat(old.aliased(plugin, Toys.BOX)
                        .preview("{name: 'a', note: 'n'}")
                        .changes())
                .isEmpty();
        assertThat(Schema.of(toys)
                        .path("resources")
                        .path(Toys.BOX)
                        .path("aliases")
                        .findValuesAsText("type"))
                .containsExactly(Toys.OLD_BOX);
    }
}
