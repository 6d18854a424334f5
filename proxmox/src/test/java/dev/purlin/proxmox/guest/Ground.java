package dev.purlin.proxmox.guest;

import dev.purlin.proxmox.Cluster;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives a real host, at a test's first need, what the simulated clusters of guest tests have from the start. */
public final class Ground {
    private static final Pattern ID = Pattern.compile("(?:vmId|resourceId): '?(\\d{3})\\b");

    private final Cluster cluster;
    private final Set<String> made = new HashSet<>();

    public Ground(Cluster cluster) {
        this.cluster = cluster;
    }

    /** Does the work unless this test has done it before. */
    public void once(String what, Runnable work) {
        if (made.add(what)) {
            work.run();
        }
    }

    /** Directories stand in for the simulator's storages. A host's own {@code local-lvm} serves as it is. */
    public void storages(String... names) {
        once("storages", () -> {
            Set<String> present = Set.copyOf(cluster.api.get("/storage").findValuesAsText("storage"));
            for (String name : names) {
                if (!present.contains(name)) {
                    cluster.api.call(
                            "POST",
                            "/storage",
                            Map.of(
                                    "storage",
                                    name,
                                    "type",
                                    "dir",
                                    "path",
                                    "/var/tmp/purlin-" + name,
                                    "content",
                                    "images,rootdir,iso,vztmpl,import",
                                    "preallocation",
                                    "off"));
                } else if (!name.equals("local-lvm")) {
                    cluster.notOnHost("the host has a storage of its own named " + name);
                }
            }
        });
    }

    /** Skips the test if the host has a guest with this ID before the test does. */
    public void reserve(String id) {
        once(
                "guest " + id,
                () -> cluster.needs(
                        "the free guest ID " + id,
                        () -> !cluster.api
                                .call("GET", "/cluster/resources", Map.of("type", "vm"))
                                .findValuesAsText("vmid")
                                .contains(id)));
    }

    /** Provides the pools and the guest IDs that these inputs name, and skips the test if they name a snippet. */
    public void provide(String inputs) {
        if (inputs.contains(":snippets/")) {
            cluster.notOnHost("the API cannot upload a snippet");
        }
        for (Matcher id = ID.matcher(inputs); id.find(); ) {
            reserve(id.group(1));
        }
        for (String pool : Set.of("lab", "ops")) {
            if (inputs.contains("'" + pool + "'")) {
                once(pool, () -> {
                    cluster.needs(
                            "the free pool name " + pool,
                            () -> !cluster.api
                                    .get("/pools")
                                    .findValuesAsText("poolid")
                                    .contains(pool));
                    cluster.api.post("/pools", "{poolid: '" + pool + "'}");
                });
            }
        }
    }

    /** Uploads a file, named as in {@code nas:iso/a.iso}. */
    public void upload(String id, byte[] content) {
        once(id, () -> {
            String[] parts = id.split("[:/]", -1);
            try {
                Path folder = Files.createTempDirectory("purlin-upload");
                Path file = Files.write(folder.resolve(parts[2]), content);
                cluster.plugin()
                        .create(
                                "proxmoxve:index/fileLegacy:FileLegacy",
                                "{nodeName: '%s', datastoreId: '%s', contentType: '%s', sourceFile: {path: %s}}"
                                        .formatted(cluster.node(), parts[0], parts[1], Props.quote(file.toString())));
                Tools.deleteTree(folder);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}
