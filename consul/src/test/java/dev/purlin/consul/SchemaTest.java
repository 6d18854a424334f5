package dev.purlin.consul;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.testkit.Contract;
import dev.purlin.testkit.Parsers;
import org.junit.jupiter.api.Test;

class SchemaTest {
    @Test
    void servesProgramsWrittenForThePublishedSchema() {
        assertThat(new Contract(new ConsulProvider(), "contracts/consul-3.15.json").differences())
                .isEmpty();
    }

    @Test
    void hasEveryPublishedResourceAndFunction() {
        assertThat(new Contract(new ConsulProvider(), "contracts/consul-3.15.json").missing())
                .isEmpty();
    }

    @Test
    void everyFormatReadsOrRefusesAnyText() {
        assertThat(Parsers.faults(new ConsulProvider())).isEmpty();
    }

    @Test
    void describesEverything() {
        assertThat(Contract.undocumented(new ConsulProvider())).isEmpty();
    }
}
