package dev.purlin.consul.mesh;

import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class HttpRouteEntryTest extends TypedEntrySuite {
    HttpRouteEntryTest() {
        super("HttpRoute");
    }

    @Override
    protected Scenario scenario(String name) {
        return entry(
                        "http-route",
                        name,
                        "hostnames: ['a.test'], parents: [{name: 'gate'}], rules: [{matches: [{method: 'get'}], services: [{name: 'web'}]}]",
                        "{Hostnames: ['a.test']}",
                        "{Rules: []}")
                .updating("{hostnames: ['b.test']}")
                .removing("parents");
    }

    @Test
    void noInputIsDropped() {
        fill().except("it has one value", "parents.kind")
                .named("{'*.tls': 'TLS', '*.sds': 'SDS', '*.urlRewrite': 'URLRewrite', '*.removes': 'Remove'}")
                .single("rules", "*.services", "*.matches", "*.headers", "*.query")
                .verify();
    }
}
