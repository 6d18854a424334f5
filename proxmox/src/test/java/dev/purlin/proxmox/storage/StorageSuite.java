package dev.purlin.proxmox.storage;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.proxmox.ProxmoxFill;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.proxmox.client.PropertyString;
import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Scenario;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** The scenario and the fill test that all types of storage share. Each storage is disabled or for nodes that do not exist, so a host mounts nothing. */
abstract class StorageSuite extends ProxmoxSuite {
    private final String token;

    StorageSuite(String type) {
        token = "proxmoxve:storage/" + type.toLowerCase(Locale.ROOT) + ":" + type;
    }

    /** A storage with these further inputs, which Proxmox holds as these keys. */
    final Scenario storage(String name, String inputs, String keys) {
        return new Scenario(token, "{resourceId: '%s', nodes: ['spare2'], disable: true, %s}".formatted(name, inputs))
                .storedAs(storage -> api.assertHolds("/storage/" + name, "{nodes: 'spare2', disable: 1, " + keys + "}"))
                .updating("{nodes: []}")
                .removing("disable")
                .replacing("{resourceId: '%s-b'}".formatted(name))
                .drifting(storage -> api.put("/storage/" + name, "{nodes: 'spare3', disable: 0}"))
                .deletedBy(storage -> api.delete("/storage/" + name));
    }

    final Managed create(String inputs) {
        return cluster.plugin().create(token, inputs);
    }

    /** What is special about this type. */
    Fill filled(Fill common) {
        return common;
    }

    @Test
    void everyFieldArrivesAndComesBack() {
        Fill fill = ProxmoxFill.of(cluster, token)
                .onWire(storage -> {
                    ObjectNode sent = cluster.lastWrite().parameters().deepCopy();
                    PropertyString.parse(sent.path("prune-backups"), "")
                            .values()
                            .forEach(sent::put);
                    return sent;
                })
                .with("{nodes: 'spare{n}', server: 'nas{n}.test'}")
                .named("{resourceId: 'storage', contents: 'content', backups: '', volumeGroup: 'vgname'}")
                .staying("the existing provider keeps them too", "nodes", "contents");
        filled(fill).verify();
    }

    static Fill withBackups(Fill fill) {
        return fill.exclusive(
                "backups.keepAll",
                "backups.keepLast backups.keepHourly backups.keepDaily backups.keepWeekly backups.keepMonthly backups.keepYearly");
    }
}
