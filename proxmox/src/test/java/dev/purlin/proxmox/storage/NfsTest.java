package dev.purlin.proxmox.storage;

import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Scenario;

class NfsTest extends StorageSuite {
    NfsTest() {
        super("Nfs");
    }

    @Override
    protected Scenario scenario(String name) {
        return storage(
                        name,
                        "server: 'nas.test', export: '/e', options: 'vers=4.2,soft'",
                        "type: 'nfs', export: '/e', options: 'vers=4.2,soft', shared: 1")
                .removing("options")
                .replacing("{snapshotAsVolumeChain: true}");
    }

    @Override
    Fill filled(Fill common) {
        return withBackups(common).with("{export: '/e{n}'}");
    }
}
