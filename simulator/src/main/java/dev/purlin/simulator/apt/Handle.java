package dev.purlin.simulator.apt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.simulator.core.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A standard repository: what Proxmox writes for it, and where. */
record Handle(String id, String name, String uri, String component, String path) {
    private static final String PARTS = "/etc/apt/sources.list.d/";

    /** Version 9 keeps its sources in the deb822 format. */
    static List<Handle> all(boolean deb822) {
        String suffix = deb822 ? ".sources" : ".list";
        String open = deb822 ? PARTS + "proxmox.sources" : "/etc/apt/sources.list";
        var handles = new ArrayList<Handle>();
        for (String name : List.of("Enterprise", "No-Subscription", "Test")) {
            String level = name.toLowerCase(Locale.ROOT);
            boolean paid = level.equals("enterprise");
            String site = (paid ? "https://enterprise" : "http://download") + ".proxmox.com/debian/";
            String component = level.equals("test") && !deb822 ? "pvetest" : "pve-" + level;
            handles.add(new Handle(level, name, site + "pve", component, paid ? PARTS + component + suffix : open));
            for (String release : deb822 ? List.of("Squid") : List.of("Quincy", "Reef")) {
                String ceph = "ceph-" + release.toLowerCase(Locale.ROOT);
                handles.add(new Handle(
                        ceph + "-" + level,
                        "Ceph " + release + " " + name,
                        site + ceph,
                        level,
                        PARTS + "ceph" + suffix));
            }
        }
        return handles;
    }

    boolean isFor(JsonNode repository) {
        return Json.list(repository.path("Types")).contains("deb")
                && Json.list(repository.path("Components")).contains(component)
                && Json.list(repository.path("URIs")).stream()
                        .anyMatch(own -> own.replaceFirst("/+$", "").equals(uri));
    }
}
