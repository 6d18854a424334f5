package dev.purlin.consul.mesh;

import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class MeshEntryTest extends TypedEntrySuite {
    MeshEntryTest() {
        super("Mesh");
    }

    @Override
    protected Scenario scenario(String name) {
        return alone(
                        "mesh/mesh",
                        entry(
                                        "mesh",
                                        "mesh",
                                        "meta: {a: '1'}, tls: {incoming: {tlsMinVersion: 'TLSv1_2'}}",
                                        "{TLS: {Incoming: {TLSMinVersion: 'TLSv1_2'}}}",
                                        "{TLS: {}}")
                                .updating("{tls: {incoming: {tlsMinVersion: 'TLSv1_3'}}}")
                                .removing("meta"))
                .clashing("{meta: {a: '2'}}", "{meta: {a: '3'}}");
    }

    @Test
    void noInputIsDropped() {
        fill().except("it has one value", "name")
                .named(
                        "{tls: 'TLS', http: 'HTTP', allowEnablingPermissiveMutualTls: 'AllowEnablingPermissiveMutualTLS'}")
                .named("{'*.tlsMinVersion': 'TLSMinVersion', '*.tlsMaxVersion': 'TLSMaxVersion'}")
                .verify();
    }
}
