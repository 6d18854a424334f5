package dev.purlin.consul.mesh;

import dev.purlin.consul.Cluster;
import dev.purlin.consul.ConsulFill;
import dev.purlin.consul.OnEachConsul;
import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Scenario;

/** For the kinds that the published SDKs have no typed resource for. A real server would check their values against other objects. */
@OnEachConsul(since = OnEachConsul.NONE)
abstract class TypedEntrySuite extends MeshSuite {
    TypedEntrySuite(String resource) {
        super("ConfigEntry" + resource, Cluster.of(standIn()));
    }

    Fill fill() {
        return ConsulFill.of(cluster, token);
    }

    /** For a kind that has one entry. */
    Scenario alone(String path, Scenario scenario) {
        api.delete("config/" + path);
        return scenario.replacing("{namespace: 'other'}");
    }
}
