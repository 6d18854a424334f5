package dev.purlin.proxmox.container;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Range;
import dev.purlin.proxmox.client.Param;
import dev.purlin.proxmox.client.PropertyString;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

record Device(
        @Doc("The device on the host, as in `/dev/net/tun`.") @As(PropertyString.Part.class) @Param(bare = true)
        String path,

        @Doc("The device node's permissions, as four octal digits.") @Default("0660")
        String mode,

        @Doc("The user who owns the device node.") @Range(min = 0)
        Optional<Integer> uid,

        @Doc("The group that owns the device node.") @Range(min = 0)
        Optional<Integer> gid,

        @Doc("Forbids writing to it.") @Default("false") boolean denyWrite)
        implements Checked {

    @Override
    public void check(Problems problems) {
        if (!path.startsWith("/dev/")) {
            problems.add("path", "must start with /dev/");
        }
        if (!mode.matches("0[0-7]{3}")) {
            problems.add("mode", "must be four octal digits, as in 0660");
        }
    }

    static void write(Map<String, String> options, Config config, List<Device> devices) {
        Iterator<String> present = config.keys("dev").iterator();
        Iterator<String> free = config.freeKeys("dev");
        // Devices are read in the order of their keys, so new ones must not fill a gap ahead of the old.
        List<String> keys = devices.stream()
                .map(device -> present.hasNext() ? present.next() : free.next())
                .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                .toList();
        for (int i = 0; i < devices.size(); i++) {
            options.put(keys.get(i), config.changed(keys.get(i), devices.get(i)).toString());
        }
    }
}
