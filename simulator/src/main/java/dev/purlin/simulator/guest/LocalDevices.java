package dev.purlin.simulator.guest;

import dev.purlin.simulator.core.Cluster;
import dev.purlin.simulator.hardware.MappedDevices;
import java.util.List;

/**
 * The devices that tie a guest to its node.
 *
 * @param raw the keys of those that are named by what they are on the host
 */
public record LocalDevices(List<String> raw, List<Mapped> mapped) {
    /** A device that is named by a mapping of the kind {@code pci}, {@code usb} or {@code dir}. */
    public record Mapped(String key, String kind, String id) {}

    /** The keys of the mapped devices that a node lacks. */
    List<String> missingOn(Cluster cluster, String node) {
        return mapped.stream()
                .filter(device -> cluster.part(MappedDevices.class)
                        .on(node, device.kind(), device.id())
                        .isEmpty())
                .map(Mapped::key)
                .toList();
    }
}
