package dev.purlin.consul.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class ExportedServicesEntryTest extends TypedEntrySuite {
    ExportedServicesEntryTest() {
        super("ExportedServices");
    }

    @Override
    protected Scenario scenario(String name) {
        String path = "config/exported-services/" + name + "?partition=" + name;
        return new Scenario(
                        token,
                        "{name: '%s', meta: {a: '1'}, services: [{name: 'web', consumers: [{peer: 'east'}]}]}"
                                .formatted(name))
                .storedAs(entry -> assertThat(api.get(path).path("Services"))
                        .isEqualTo(Props.json("[{Name: 'web', Consumers: [{Peer: 'east'}]}]")))
                .updating("{services: [{name: 'db', consumers: [{peer: 'east'}]}]}")
                .removing("meta")
                .replacing("{name: '%s-b'}".formatted(name))
                .drifting(entry -> edit(api, path, "{Services: []}"))
                .deletedBy(entry -> api.delete(path));
    }

    @Test
    void noInputIsDropped() {
        fill().exclusive("*.peer", "*.consumers.partition", "*.samenessGroup").verify();
    }
}
