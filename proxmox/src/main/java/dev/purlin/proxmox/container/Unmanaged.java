package dev.purlin.proxmox.container;

import dev.purlin.proxmox.client.PropertyString;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The settings of a container that no property stands for. */
final class Unmanaged {
    /** Keys that Proxmox writes by itself, that are read but never written, or that are left out while they are off. */
    private static final Set<String> KNOWN_KEYS = Set.of(
            "cpulimit",
            "digest",
            "features",
            "hostname",
            "lock",
            "lxc",
            "ostype",
            "parent",
            "protection",
            "template",
            "unprivileged");

    /** Options that are read by hand. */
    private static final Set<String> KNOWN_OPTIONS = Set.of("gw", "gw6", "ip", "ip6", "size", "type", "volume");

    private static final Map<String, Class<? extends Record>> DEVICES = Map.of(
            "rootfs",
            Disk.class,
            "mp",
            MountPoint.class,
            "net",
            NetworkInterface.class,
            "dev",
            Device.class,
            "features",
            Features.class);

    private Unmanaged() {}

    static List<String> of(Container live, Config config) {
        Set<String> managed = live.options(config).keySet();
        List<String> keys =
                config.json().propertyStream().map(Map.Entry::getKey).toList();
        Stream<String> others = keys.stream()
                .filter(key -> config.text(key).isPresent() && !managed.contains(key) && !KNOWN_KEYS.contains(key));
        Stream<String> raw = config.json()
                .path("lxc")
                .valueStream()
                .map(line -> line.path(0).asText())
                .filter(key -> !key.equals("lxc.idmap"));
        return Stream.of(others, keys.stream().flatMap(key -> options(config, key)), raw)
                .flatMap(names -> names)
                .distinct()
                .sorted()
                .toList();
    }

    private static Stream<String> options(Config config, String key) {
        Class<? extends Record> type = DEVICES.get(key.replaceFirst("\\d+$", ""));
        if (type == null) {
            return Stream.empty();
        }
        PropertyString present = config.options(key);
        Set<String> read = PropertyString.of(present.as(type)).values().keySet();
        return present.values().entrySet().stream()
                .filter(option -> !option.getValue().equals("0"))
                .map(Map.Entry::getKey)
                .filter(name -> !read.contains(name) && !KNOWN_OPTIONS.contains(name))
                .map(name -> name + " of " + key);
    }
}
