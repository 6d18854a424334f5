package dev.purlin.proxmox.hardware;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.proxmox.Cluster;
import dev.purlin.simulator.Simulator;
import org.junit.jupiter.api.Test;

class DirMappingTest extends MappingSuite {
    DirMappingTest() {
        super("Dir", "path: '/srv/share'", "path=/srv/share");
    }

    @Test
    void sendsEveryProperty() {
        fill().with("{'maps.path': '/srv/{n}'}").verify();
    }

    @Test
    void anOlderProxmoxIsToldWhichVersionItTakes() {
        try (var old = new Cluster(Simulator.startVersion8())) {
            assertThatThrownBy(() -> old.plugin().create(token, "{name: 'lab', maps: [{node: 'pve2', path: '/srv'}]}"))
                    .hasMessageContaining("Proxmox VE 8.4 or newer");
        }
    }
}
