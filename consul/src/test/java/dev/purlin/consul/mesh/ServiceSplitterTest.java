package dev.purlin.consul.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.consul.Cluster;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class ServiceSplitterTest extends MeshSuite {
    private static final String SPLITS = "[{service: 'split-a', weight: %s}, {service: 'split-b', weight: %s}]";

    ServiceSplitterTest() {
        super("ConfigEntryServiceSplitter", Cluster.real());
    }

    @Override
    protected Scenario scenario(String name) {
        speakHttp(name, name + "-b", "split-a", "split-b");
        return entry(
                        "service-splitter",
                        name,
                        "splits: " + SPLITS.formatted(10.5, 89.5),
                        "{Splits: [{Service: 'split-a', Weight: 10.5}, {Service: 'split-b', Weight: 89.5}]}",
                        "{Splits: [{Service: 'split-a', Weight: 100}]}")
                // Consul rounds these, which must not show as a change.
                .updating("{splits: " + SPLITS.formatted(33.333, 66.667) + "}")
                .without(Scenario.Part.REMOVAL, "Consul 1.7 has none of the optional properties")
                .clashing("{splits: " + SPLITS.formatted(20, 80) + "}", "{splits: " + SPLITS.formatted(30, 70) + "}")
                .without(Scenario.Part.EDIT_THAT_STAYS, "the splits are one value");
    }

    @Test
    void weightsMustTotal100OnceTheyAreKnown() {
        assertThat(problems("{splits: " + SPLITS.formatted(60, 39.5) + "}"))
                .singleElement()
                .asString()
                .contains("splits must have weights that total 100, not 99.5");
        assertThat(problems("{splits: " + SPLITS.formatted(60, "'$unknown'") + "}"))
                .isEmpty();
    }
}
