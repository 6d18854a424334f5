package dev.purlin.proxmox.hardware;

import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Exact;
import dev.purlin.kit.annotation.Named;
import dev.purlin.proxmox.client.Codec;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Proxmox;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

@Doc("Lists the PCI devices of a node.")
record GetPci(
        @Doc("The node.") String nodeName,

        @Doc("Prefixes of classes to leave out. Unset, these are `05`, `06` and `0b`; an empty list leaves out none.")
        @Exact
        Optional<List<String>> pciClassBlacklists,

        @Doc("Prefixes that a device must all have. Case and a leading `0x` do not matter.")
        Optional<Filters> filters) {

    record Filters(
            @Doc("The start of the address, such as `0000:01`.")
            Optional<String> id,

            @Doc("The start of the class, such as `03` for display controllers.") @Named("class")
            Optional<String> deviceClass,

            @Doc("The start of the vendor's ID.") Optional<String> vendorId,
            @Doc("The start of the device's ID.") Optional<String> deviceId) {

        boolean pass(Device device) {
            return starts(device.id(), id)
                    && starts(device.deviceClass(), deviceClass)
                    && starts(device.vendor(), vendorId)
                    && starts(device.device(), deviceId);
        }

        private static boolean starts(String value, Optional<String> prefix) {
            return digits(value).startsWith(digits(prefix.orElse("")));
        }

        private static String digits(String hex) {
            return hex.toLowerCase(Locale.ROOT).replaceFirst("^0x", "");
        }
    }

    record Result(
            @Doc("The node's name.") String id,
            @Doc("The devices, by address.") List<Device> devices) {}

    record Device(
            @Doc("The address.") String id,

            @Doc("The class, such as `0x030000`.") @Named("class")
            String deviceClass,

            @Doc("The vendor's ID, such as `0x8086`.") String vendor,

            @Doc("The vendor's name, if known.") @Param("vendor_name")
            String vendorName,

            @Doc("The device's ID.") String device,

            @Doc("The device's name, if known.") @Param("device_name")
            String deviceName,

            @Doc("The ID of the subsystem's vendor.") @Param("subsystem_vendor")
            String subsystemVendor,

            @Doc("The name of the subsystem's vendor, if known.") @Param("subsystem_vendor_name")
            String subsystemVendorName,

            @Doc("The subsystem's ID.") @Param("subsystem_device")
            String subsystemDevice,

            @Doc("The subsystem's name, if known.") @Param("subsystem_device_name")
            String subsystemDeviceName,

            @Doc("The IOMMU group, or -1 if there is none.") @Param("iommugroup")
            int iommuGroup,

            @Doc("Whether it can provide mediated devices.") boolean mdev) {}

    static Result find(Proxmox proxmox, GetPci query) {
        List<Device> devices = proxmox.at("nodes/{}/hardware/pci", query.nodeName())
                .with("pci-class-blacklist", query.pciClassBlacklists().map(classes -> String.join(";", classes)))
                .get()
                .valueStream()
                .map(json -> Codec.decode(json, Device.class))
                .filter(device -> query.filters().stream().allMatch(filters -> filters.pass(device)))
                .sorted(Comparator.comparing(Device::id))
                .toList();
        return new Result(query.nodeName(), devices);
    }
}
