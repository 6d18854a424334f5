package dev.purlin.proxmox.hardware;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.kit.value.Value;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import java.util.List;
import org.junit.jupiter.api.Test;

class PciMappingTest extends MappingSuite {
    PciMappingTest() {
        super("Pci", "path: '0000:01:00', id: '10de:1eb8', iommuGroup: 0", "path=0000:01:00,id=10de:1eb8,iommugroup=0");
    }

    @Test
    void sendsEveryProperty() {
        fill().with("{'maps.path': '0000:0{n}:00.0', 'maps.id': '10de:1eb{n}', 'maps.subsystemId': '1028:12a{n}'}")
                .named("{mediatedDevices: 'mdev', 'maps.iommuGroup': 'iommugroup'}")
                .verify();
    }

    @Test
    void listsANodesDevices() {
        cluster.notOnHost("expects the simulator's devices");
        Plugin plugin = start();

        assertThat(addresses(plugin, "")).containsExactly("0000:00:1f.6", "0000:01:00.0");
        assertThat(addresses(plugin, "pciClassBlacklists: []")).hasSize(3);
        assertThat(addresses(plugin, "pciClassBlacklists: ['02', '03']")).containsExactly("0000:00:00.0");
        assertThat(addresses(plugin, "filters: {class: '02', vendorId: '0x8086'}"))
                .containsExactly("0000:00:1f.6");
        assertThat(addresses(plugin, "filters: {id: '0000:00', deviceId: '1EB8'}"))
                .isEmpty();
        assertThat(devices(plugin, "filters: {deviceId: '1EB8'}")).isEqualTo(Props.of("""
                [{id: '0000:01:00.0', class: '0x030000', iommuGroup: 1, mdev: true,
                  vendor: '0x10de', vendorName: 'NVIDIA Corporation', device: '0x1eb8', deviceName: 'TU104GL [Tesla T4]',
                  subsystemVendor: '0x1028', subsystemVendorName: 'Dell',
                  subsystemDevice: '0x12a2', subsystemDeviceName: 'Tesla T4'}]"""));
    }

    private static Value devices(Plugin plugin, String arguments) {
        return plugin.invoke("proxmoxve:hardware/getPci:getPci", "{nodeName: 'pve1', " + arguments + "}")
                .get("devices");
    }

    private static List<String> addresses(Plugin plugin, String arguments) {
        return devices(plugin, arguments).items().stream()
                .map(device -> device.get("id").text())
                .toList();
    }
}
