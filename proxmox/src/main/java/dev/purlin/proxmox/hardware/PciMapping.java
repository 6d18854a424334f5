package dev.purlin.proxmox.hardware;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Exact;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Required;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Section;
import dev.purlin.proxmox.format.Unescaped;
import java.util.Optional;
import java.util.Set;

@Doc("One name for PCI devices on several nodes, for passing through to VMs.")
@ImportId("<name>")
record PciMapping(
        @Inline Mapping mapping,

        @Doc("The devices; a node may have several.") @Required @Param(value = "map", always = true)
        Set<Entry> maps,

        @Doc("Whether the devices provide mediated devices.") @Default("false") @Present @Param("mdev")
        boolean mediatedDevices)
        implements Checked {

    static final Section<PciMapping> SECTION =
            Section.of(PciMapping.class, "PCI mapping", "cluster/mapping/pci", Section.Trait.DIGEST);

    record Entry(
            @Doc("The node.") String node,

            @Doc("The address, such as `0000:01:00.0`; without `.0`, all functions. Semicolons join several.")
            String path,

            @Doc("The vendor and device ID, such as `8086:15bb`.") @As(DeviceId.class)
            String id,

            @Doc("The subsystem's vendor and device ID. A VM starts only if it matches the device's.")
            @As(DeviceId.class)
            Optional<String> subsystemId,

            @Doc("The IOMMU group. A VM starts only if it matches the device's.") @Exact @Param("iommugroup")
            Optional<Integer> iommuGroup,

            @Doc("A note on the device.")
            @As(Unescaped.Note.class)
            @Param(value = "description", via = Unescaped.Note.class)
            Optional<String> comment) {}

    @Override
    public void check(Problems problems) {
        Mapping.requireEntries(maps, problems);
    }
}
