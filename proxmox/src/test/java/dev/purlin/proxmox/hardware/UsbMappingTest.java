package dev.purlin.proxmox.hardware;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class UsbMappingTest extends MappingSuite {
    UsbMappingTest() {
        super("Usb", "id: '046d:c52b', path: '1-2'", "id=046d:c52b,path=1-2");
    }

    @Test
    void sendsEveryProperty() {
        fill().with("{'maps.id': '046d:c52{n}', 'maps.path': '1-{n}'}").verify();
    }

    @Test
    void aCommentCannotAddKeysToAnEntry() {
        String inputs = "{name: 'lab', maps: [{node: 'pve2', id: '046d:c52b', comment: 'left,path=1-9'}]}";

        assertThatThrownBy(() -> start().resource(token).preview(inputs))
                .hasMessageContaining("maps[0].comment must not hold a comma");
    }
}
