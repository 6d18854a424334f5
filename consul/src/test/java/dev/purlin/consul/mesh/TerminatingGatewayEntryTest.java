package dev.purlin.consul.mesh;

import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class TerminatingGatewayEntryTest extends TypedEntrySuite {
    TerminatingGatewayEntryTest() {
        super("TerminatingGateway");
    }

    @Override
    protected Scenario scenario(String name) {
        return entry(
                        "terminating-gateway",
                        name,
                        "meta: {a: '1'}, services: [{name: 'db', sni: 'db'}]",
                        "{Services: [{Name: 'db', SNI: 'db'}]}",
                        "{Services: []}")
                .updating("{services: [{name: 'db'}]}")
                .removing("meta");
    }

    @Test
    void noInputIsDropped() {
        fill().named("{'*.caFile': 'CAFile', '*.sni': 'SNI'}").verify();
    }
}
