package dev.purlin.proxmox.container;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.proxmox.Cluster;
import dev.purlin.simulator.Simulator;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.guest.Guests;
import dev.purlin.simulator.storage.Storages;
import dev.purlin.simulator.storage.Volume;
import dev.purlin.testkit.Managed;
import java.util.List;

/** A simulated cluster with an archive on each node, and the ZFS pool {@code tank}. */
final class Site {
    static final String TOKEN = "proxmoxve:index/containerLegacy:ContainerLegacy";
    static final String ARCHIVE = "local:vztmpl/a.tar.zst";

    private Site() {}

    static Cluster start() {
        var cluster = new Cluster(Simulator.start());
        cluster.simulator().edit(Storages.class, storages -> {
            storages.config().put("tank", Json.object("type", "zfspool", "pool", "tank", "content", "images,rootdir"));
            storages.config().get("local").put("content", "rootdir,snippets,vztmpl");
            for (String node : List.of("pve1", "pve2")) {
                storages.put(new Volume(node, "local", "vztmpl/a.tar.zst", "vztmpl", "tzst", 1, 0));
                storages.put(new Volume(node, "local", "snippets/hook.sh", "snippets", "snippet", 1, 0));
            }
        });
        return cluster;
    }

    /** The inputs of a container on pve1 that is made from the archive. */
    static String container(String more) {
        return "{nodeName: 'pve1', operatingSystem: {templateFileId: '" + ARCHIVE + "'}, " + more + "}";
    }

    static String config(Managed container) {
        return "/nodes/" + container.output("nodeName").text() + "/lxc/" + container.id() + "/config";
    }

    static List<String> volumes(Cluster cluster) {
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
