package dev.purlin.proxmox.storage;

import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Scenario;

class ZfsStorageTest extends StorageSuite {
    ZfsStorageTest() {
        super("Zfspool");
    }

    @Override
    protected Scenario scenario(String name) {
        return storage(
                        name,
                        "zfsPool: 'tank/vms', thinProvision: true, blocksize: '16k'",
                        "type: 'zfspool', pool: 'tank/vms', sparse: 1, blocksize: '16k'")
                .removing("thinProvision", "blocksize");
    }

    @Override
    Fill filled(Fill common) {
        return common.with("{blocksize: '8k'}").named("{zfsPool: 'pool', thinProvision: 'sparse'}");
    }
}
