package dev.purlin.consul.client;

import static dev.purlin.kit.value.Value.Special.NULL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.consul.Cluster;
import dev.purlin.consul.standin.Acls;
import dev.purlin.consul.standin.StandIn;
import dev.purlin.kit.host.State;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Step;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What becomes of resources that name no namespace or partition when the provider's change. */
class PlaceTest {
    private static final String POLICY = "consul:index/aclPolicy:AclPolicy";
    private static final String INPUTS = "{name: 'reader', rules: ''}";

    @RegisterExtension
    final Cluster cluster = Cluster.of(Acls.install(new StandIn()));

    private List<String> policies(String query) {
        return cluster.api.get("acl/policies?" + query).findValuesAsText("Name");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        {}                  | ns=default  | {namespace: 'team'} | ns=team      | namespace
        {namespace: 'team'} | ns=team     | {}                  | ns=default   | namespace
        {partition: 'eu'}   | partition=eu | {partition: 'us'}  | partition=us | partition
        """)
    void thePreviewShowsTheMoveAndNothingStaysBehind(
            String before, String from, String after, String to, String setting) {
        Plugin plugin = cluster.plugin(after);
        Managed policy = cluster.plugin(before).create(POLICY, INPUTS).in(plugin);

        assertThat(policy.refresh()).isTrue();
        assertThat(policy.preview(INPUTS).changes()).isEqualTo(Map.of(setting, "UPDATE_REPLACE"));
        assertThat(plugin.warnings()).isNotEmpty().allMatch(warning -> warning.contains("the provider's " + setting));

        policy.up(INPUTS);
        assertThat(policies(from)).isEmpty();
        assertThat(policies(to)).containsExactly("reader");
        assertThat(policy.preview(INPUTS).changes()).isEmpty();
    }

    @Test
    void anotherSpellingOfThePlaceOrAPlaceOfItsOwnIsNoMove() {
        String own = "{rules: '', namespace: 'own'}";
        Managed placed = cluster.plugin().create(POLICY, own);
        Managed policy = cluster.plugin().create(POLICY, INPUTS);

        assertThat(policy.in(cluster.plugin("{namespace: 'default', datacenter: 'dc9'}"))
                        .preview(INPUTS)
                        .changes())
                .isEmpty();
        assertThat(placed.in(cluster.plugin("{namespace: 'team'}")).preview(own).changes())
                .isEmpty();
    }

    @Test
    void anIgnoredMoveLeavesTheObjectWhereUpdatesAndDeletesFindIt() {
        Managed policy = cluster.plugin()
                .create(POLICY, INPUTS)
                .in(cluster.plugin("{namespace: 'team'}"))
                .ignoring("namespace");

        assertThat(policy.up(INPUTS.replace("reader", "writer")).op()).isEqualTo(Step.Op.UPDATE);
        assertThat(policies("ns=default")).containsExactly("writer");
        policy.destroy();
        assertThat(policies("ns=default")).isEmpty();
    }

    @Test
    void stateWithoutAPlaceIsNoMoveAndGainsOneByARefresh() {
        Managed policy = cluster.plugin("{namespace: 'team'}").create(POLICY, INPUTS);
        State state = policy.state();
        policy.withState(new State(state.id(), state.outputs().with("__purlin", NULL), state.inputs()));

        assertThat(policy.preview(INPUTS).changes()).isEmpty();
        policy.refresh();
        assertThat(policy.output("__purlin.place"))
                .isEqualTo(state.outputs().get("__purlin").get("place"));
    }
}
