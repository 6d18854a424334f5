package dev.purlin.proxmox.storage;

import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Scenario;

class LvmTest extends StorageSuite {
    LvmTest() {
        super("Lvm");
    }

    @Override
    protected Scenario scenario(String name) {
        return storage(
                        name,
                        "volumeGroup: 'vg', wipeRemovedVolumes: true",
                        "type: 'lvm', vgname: 'vg', saferemove: 1, content: 'images'")
                .without(Scenario.Part.EDIT_THAT_STOPS, "only flags and sets change");
    }

    @Override
    Fill filled(Fill common) {
        return common.named("{wipeRemovedVolumes: 'saferemove'}");
    }
}
