package dev.purlin.proxmox.hardware;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Required;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.Section;
import dev.purlin.proxmox.format.Unescaped;
import java.util.Optional;
import java.util.Set;

@Doc("One name for a USB device on each node, for passing through to VMs.")
@ImportId("<name>")
record UsbMapping(
        @Inline Mapping mapping,

        @Doc("The device on each node.") @Required @Param(value = "map", always = true)
        Set<Entry> maps)
        implements Checked {

    static final Section<UsbMapping> SECTION =
            Section.of(UsbMapping.class, "USB mapping", "cluster/mapping/usb", Section.Trait.DIGEST);

    record Entry(
            @Doc("The node.") String node,

            @Doc("The vendor and product ID, such as `046d:c52b`.") @As(DeviceId.class)
            String id,

            @Doc("The port, such as `1-2`. Without it the device is found by its ID.")
            Optional<String> path,

            @Doc("A note on the device.")
            @As(Unescaped.Note.class)
            @Param(value = "description", via = Unescaped.Note.class)
            Optional<String> comment) {}

    @Override
    public void check(Problems problems) {
        Mapping.requireEntries(maps, problems);
    }
}
