package dev.purlin.proxmox.container;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.proxmox.Cluster;
import dev.purlin.proxmox.guest.Ground;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.guest.Guests;
import dev.purlin.simulator.storage.Storages;
import dev.purlin.simulator.storage.Volume;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A cluster with an archive on each node, and the storage {@code tank}: a ZFS pool, or on a real host a directory. */
record Site(Cluster cluster, Ground ground) {
    static final String TOKEN = "proxmoxve:index/containerLegacy:ContainerLegacy";

    static Site in(Cluster cluster) {
        if (!cluster.isHost()) {
            furnish(cluster);
        }
        return new Site(cluster, new Ground(cluster));
    }

    private static void furnish(Cluster cluster) {
        cluster.api.post("/pools", "{poolid: 'lab'}");
        cluster.simulator().edit(Storages.class, storages -> {
            storages.config().put("tank", Json.object("type", "zfspool", "pool", "tank", "content", "images,rootdir"));
            storages.config().get("local").put("content", "rootdir,snippets,vztmpl");
            for (String node : List.of("pve1", "pve2")) {
                storages.put(new Volume(node, "local", "vztmpl/a.tar.zst", "vztmpl", "tzst", 1, 0));
                storages.put(new Volume(node, "local", "snippets/hook.sh", "snippets", "snippet", 1, 0));
            }
        });
    }

    /** On a host it is uploaded first, and holds no system that could start. */
    String archive() {
        if (!cluster.isHost()) {
            return "local:vztmpl/a.tar.zst";
        }
        String id = "tank:vztmpl/a.tar.gz";
        ground.storages("local-lvm", "tank");
        ground.once("archive", () -> ground.upload(id, emptyArchive()));
        return id;
    }

    private static byte[] emptyArchive() {
        try {
            Path root = Files.createTempDirectory("purlin-archive");
            Files.createDirectories(root.resolve("etc"));
            byte[] archive = new ProcessBuilder(
                            "tar", "-czf", "-", "--owner=0", "--group=0", "-C", root.toString(), "./etc")
                    .start()
                    .getInputStream()
                    .readAllBytes();
            Tools.deleteTree(root);
            return archive;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The inputs of a container on the first node that is made from the archive. */
    String container(String more) {
        if (cluster.isHost()) {
            ground.provide(more);
        }
        return "{nodeName: '" + cluster.node() + "', operatingSystem: {templateFileId: '" + archive() + "'}, "
                + (cluster.isHost() ? "started: false, disk: {datastoreId: 'tank', size: 1}, " : "") + more + "}";
    }

    /** The same for a clone. */
    String cloneOf(Managed source, String more) {
        return "{nodeName: '" + cluster.node() + "', started: false, clone: {vmId: " + source.id() + "}, " + more + "}";
    }

    /** Skips the test on a host. */
    void needsToStart() {
        cluster.notOnHost("it starts a container, for which the tests have no system");
    }

    static String config(Managed container) {
        return "/nodes/" + container.output("nodeName").text() + "/lxc/" + container.id() + "/config";
    }

    static List<String> volumes(Cluster cluster) {
        if (cluster.isHost()) {
            return Stream.of("local-lvm", "tank")
                    .flatMap(storage -> cluster.api
                            .get("/nodes/" + cluster.node() + "/storage/" + storage + "/content")
                            .valueStream())
                    .filter(volume -> volume.has("vmid"))
                    .map(volume -> volume.path("volid").asText())
                    .toList();
        }
        return cluster.simulator()
                .inspect(
                        Storages.class,
                        storages -> storages.volumes().stream()
                                .filter(volume -> volume.owner() != 0)
                                .map(Volume::volid)
                                .toList());
    }

    /** The live configuration, without pending changes. Use it only while the provider is idle. */
    static ObjectNode stored(Cluster cluster, int id) {
        return cluster.simulator()
                .inspect(Guests.class, guests -> guests.find(id).orElseThrow().config());
    }
}
