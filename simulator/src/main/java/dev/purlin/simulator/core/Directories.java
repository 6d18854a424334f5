package dev.purlin.simulator.core;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** The directories that exist on the nodes, which all have the same. A directory storage makes its own. */
public final class Directories {
    private final Set<String> paths = new HashSet<>();

    Directories() {
        Stream.of(
                        "/etc/pve",
                        "/home",
                        "/media",
                        "/mnt",
                        "/opt",
                        "/root",
                        "/srv/share",
                        "/tmp",
                        "/usr/share",
                        "/var/lib/vz",
                        "/var/log",
                        "/var/tmp")
                .forEach(this::create);
    }

    /** Makes the directory and those above it. */
    public void create(String path) {
        for (String rest = normal(path); !rest.isEmpty(); rest = rest.replaceFirst("/?[^/]*$", "")) {
            paths.add(rest);
        }
    }

    public boolean exists(String path) {
        return path.startsWith("/") && (normal(path).isEmpty() || paths.contains(normal(path)));
    }

    private static String normal(String path) {
        return path.replaceAll("/+", "/").replaceFirst("/$", "");
    }
}
