package dev.purlin.simulator.hardware;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The mappings as guests see them. */
public final class MappedDevices {
    private final Map<String, Mappings> files = new HashMap<>();

    /** What a mapping of the kind {@code pci}, {@code usb} or {@code dir} stands for on the node. */
    public List<ObjectNode> on(String node, String kind, String id) {
        return Stream.ofNullable(files.get(kind))
                .flatMap(file -> file.on(node, id))
                .toList();
    }

    public boolean exists(String kind, String id) {
        return Stream.ofNullable(files.get(kind)).anyMatch(file -> file.has(id));
    }

    /** How the node's hardware differs from what the mapping says of it, if it does. */
    public Optional<String> fault(String node, String kind, String id) {
        return Stream.ofNullable(files.get(kind))
                .flatMap(file -> file.faults(node, id))
                .findFirst();
    }

    void add(String kind, Mappings file) {
        files.put(kind, file);
    }
}
