package dev.purlin.proxmox.hardware;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Inline;

@Doc("Reads a mapping of this kind.")
record GetMapping(@Doc("The mapping's name.") String name) {
    record Dir(
            @Doc("The mapping's name.") String id, @Inline DirMapping mapping) {}

    record Pci(
            @Doc("The mapping's name.") String id, @Inline PciMapping mapping) {}

    record Usb(
            @Doc("The mapping's name.") String id, @Inline UsbMapping mapping) {}
}
