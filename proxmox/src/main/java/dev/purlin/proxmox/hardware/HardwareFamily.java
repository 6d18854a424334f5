package dev.purlin.proxmox.hardware;

import dev.purlin.kit.provider.Registry;
import dev.purlin.proxmox.client.Proxmox;

/** The resources and functions of this package. */
public final class HardwareFamily {
    private HardwareFamily() {}

    public static void register(Registry<Proxmox> registry) {
        registry.resource("proxmoxve:hardware/mapping/dir:Dir", DirMapping.class, DirMapping.SECTION::lifecycle);
        registry.resource("proxmoxve:hardware/mapping/pci:Pci", PciMapping.class, PciMapping.SECTION::lifecycle);
        registry.resource("proxmoxve:hardware/mapping/usb:Usb", UsbMapping.class, UsbMapping.SECTION::lifecycle);
        registry.filledFunction(
                "proxmoxve:hardware/mapping/getDir:getDir",
                GetMapping.class,
                GetMapping.Dir.class,
                (proxmox, query) -> DirMapping.SECTION.get(proxmox, query, GetMapping.Dir.class));
        registry.filledFunction(
                "proxmoxve:hardware/mapping/getPci:getPci",
                GetMapping.class,
                GetMapping.Pci.class,
                (proxmox, query) -> PciMapping.SECTION.get(proxmox, query, GetMapping.Pci.class));
        registry.filledFunction(
                "proxmoxve:hardware/mapping/getUsb:getUsb",
                GetMapping.class,
                GetMapping.Usb.class,
                (proxmox, query) -> UsbMapping.SECTION.get(proxmox, query, GetMapping.Usb.class));
        registry.function(
                "proxmoxve:hardware/getMappings:getMappings",
                GetMappings.class,
                GetMappings.Result.class,
                GetMappings::find);
        registry.function("proxmoxve:hardware/getPci:getPci", GetPci.class, GetPci.Result.class, GetPci::find);
    }
}
