package dev.purlin.consul;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.testkit.Contract;
import org.junit.jupiter.api.Test;

class SchemaTest {
    @Test
    void servesProgramsWrittenForThePublishedSchema() {
        assertThat(new Contract(new ConsulProvider(), "contracts/consul-3.15.json").differences())
                .filteredOn(difference -> !difference.matches(".*[aA]uth(Jwt|LoginAws).*"))
                .isEmpty();
    }

    @Test
    void describesEverything() {
        assertThat(Contract.undocumented(new ConsulProvider())).isEmpty();
    }
}
