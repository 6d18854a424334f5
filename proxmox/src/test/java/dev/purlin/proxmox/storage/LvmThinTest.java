package dev.purlin.proxmox.storage;

import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Scenario;

class LvmThinTest extends StorageSuite {
    LvmThinTest() {
        super("Lvmthin");
    }

    @Override
    protected Scenario scenario(String name) {
        return storage(name, "volumeGroup: 'vg', thinPool: 'data'", "type: 'lvmthin', vgname: 'vg', thinpool: 'data'")
                .replacing("{thinPool: 'fast'}")
                .without(Scenario.Part.EDIT_THAT_STOPS, "only flags and sets change");
    }

    @Override
    Fill filled(Fill common) {
        return common.named("{thinPool: 'thinpool'}");
    }
}
