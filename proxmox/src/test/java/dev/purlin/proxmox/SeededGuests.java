package dev.purlin.proxmox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.guest.Guests;
import dev.purlin.simulator.storage.Storages;
import dev.purlin.testkit.LifecycleSuite;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Makes bare guests, for tests of the things that refer to one. */
public final class SeededGuests {
    /** Proxmox wants a template to have sbin and ten entries. */
    private static final List<String> FOLDERS =
            List.of("bin", "dev", "etc", "lib", "proc", "root", "run", "sbin", "sys", "tmp", "usr", "var");

    private SeededGuests() {}

    /** Adds a stopped {@code qemu} or {@code lxc} guest on the first node, and returns its ID. */
    public static int add(Cluster cluster, String type) {
        int vmid = cluster.guestId();
        String path = "/nodes/" + cluster.node() + "/" + type;
        if (!cluster.isHost()) {
            cluster.simulator().edit(Guests.class, guests -> guests.create(cluster.node(), type, vmid));
        } else if (type.equals("qemu")) {
            cluster.api.post(path, "{vmid: %d, memory: 16}".formatted(vmid));
        } else {
            cluster.api.post(
                    path,
                    "{vmid: %d, ostemplate: '%s', rootfs: '%s:0.1', ostype: 'unmanaged', arch: 'amd64'}"
                            .formatted(vmid, emptyTemplate(cluster), cluster.storage("rootdir")));
        }
        return vmid;
    }

    /** The same with a volume on ZFS, in the simulator. */
    public static int onZfs(Cluster cluster, String type) {
        int vmid = add(cluster, type);
        cluster.simulator().edit(Storages.class, storages -> {
            storages.config().put("tank", Json.object("type", "zfspool", "pool", "tank", "content", "images,rootdir"));
            storages.allocate(cluster.node(), "tank", vmid, "images", "raw", 1L << 30);
        });
        return vmid;
    }

    private static String emptyTemplate(Cluster cluster) {
        try {
            Path root = Files.createTempDirectory("purlin-template");
            try {
                for (String folder : FOLDERS) {
                    Files.createDirectory(root.resolve(folder));
                }
                Path archive = root.resolve(LifecycleSuite.unique() + ".tar.gz");
                var command = new ArrayList<>(List.of("tar", "-czf", archive.toString(), "-C", root.toString()));
                command.addAll(List.of("--owner=0", "--group=0"));
                command.addAll(FOLDERS);
                assertThat(new ProcessBuilder(command)
                                .inheritIO()
                                .start()
                                .onExit()
                                .join()
                                .exitValue())
                        .as("exit status of tar")
                        .isZero();
                return cluster.plugin()
                        .create(
                                "proxmoxve:index/fileLegacy:FileLegacy",
                                "{nodeName: '%s', datastoreId: '%s', sourceFile: {path: '%s'}}"
                                        .formatted(cluster.node(), cluster.storage("vztmpl"), archive))
                        .id();
            } finally {
                Tools.deleteTree(root);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
