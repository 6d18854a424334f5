package dev.purlin.consul.mesh;

import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class TcpRouteEntryTest extends TypedEntrySuite {
    TcpRouteEntryTest() {
        super("TcpRoute");
    }

    @Override
    protected Scenario scenario(String name) {
        return entry(
                        "tcp-route",
                        name,
                        "parents: [{name: 'gate'}], services: [{name: 'db'}]",
                        "{Services: [{Name: 'db'}]}",
                        "{Services: []}")
                .updating("{services: [{name: 'cache'}]}")
                .removing("parents");
    }

    @Test
    void noInputIsDropped() {
        fill().except("it has one value", "parents.kind")
                .single("services")
                .named("{'*.tls': 'TLS', '*.sds': 'SDS'}")
                .verify();
    }
}
