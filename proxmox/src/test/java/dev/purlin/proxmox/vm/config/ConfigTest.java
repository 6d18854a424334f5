package dev.purlin.proxmox.vm.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.kit.value.Json;
import dev.purlin.proxmox.guest.CreationMark;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigTest {
    private static Drive drive(String text) {
        return new Config(101, Json.object().put("scsi0", text)).drive("scsi0").orElseThrow();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tank:vm-101-disk-0,size=2252M                                    | DISK       | true  | raw   | 2
            file=nas:101/data.qcow2,size=2T                                  | DISK       | true  | qcow2 | 2048
            tank:base-9100-disk-0/vm-101-disk-0,size=4294967296              | DISK       | true  | raw   | 4
            nas:9100/base-9100-disk-0.raw/101/vm-101-disk-0.qcow2,size=528K  | DISK       | true  | qcow2 | 0
            nas:990/vm-101-disk-0.vmdk,size=1.5G                             | DISK       | false | vmdk  | 1
            tank:vm-1010-disk-0                                              | DISK       | false | raw   | 0
            /dev/disk/by-path/pci-0000:00:17.0/vm-101-x                      | DISK       | false | raw   | 0
            nas:101/vm-101-cloudinit.qcow2,media=cdrom                       | CLOUD_INIT | true  | qcow2 | 0
            nas:iso/vm-101-setup.iso,media=cdrom                             | CDROM      | false | raw   | 0
            """)
    void readsDrives(String text, Drive.Kind kind, boolean own, String format, int gigabytes) {
        Drive drive = drive(text);

        assertThat(List.<Object>of(drive.kind(), drive.belongsTo(101), drive.format(), drive.gigabytes()))
                .containsExactly(kind, own, format, gigabytes);
    }

    @Provide
    Arbitrary<String> values() {
        return Arbitraries.of(
                        "tank",
                        ":",
                        "/",
                        ",",
                        "=",
                        "vm-101-",
                        "101",
                        "size=",
                        "9",
                        "G",
                        ".qcow2",
                        "media=cdrom",
                        "cloudinit",
                        "x")
                .list()
                .ofMinSize(1)
                .ofMaxSize(12)
                .map(parts -> String.join("", parts));
    }

    @Property(seed = "1", tries = 300)
    void anyDriveIsReadAndItsPartsMakeUpItsVolume(@ForAll("values") String text) {
        Drive drive = drive(text);

        assertThat(drive.gigabytes()).isNotNegative();
        assertThat(drive.storage().isEmpty() ? drive.path() : drive.storage() + ":" + drive.path())
                .isEqualTo(drive.volume());
        assertThat(drive.belongsTo(101) && !text.contains("101")).isFalse();
    }

    @Property(seed = "1", tries = 100)
    void aMarkLeavesTheDescriptionAsItWas(@ForAll("values") String description) {
        assertThat(new Config(101, Json.object().put("description", CreationMark.addedTo(description))).description())
                .contains(description);
    }
}
