package dev.purlin.proxmox.guest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.proxmox.Cluster;
import dev.purlin.simulator.Simulator;
import dev.purlin.simulator.storage.Storages;
import dev.purlin.simulator.storage.Volume;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Props;

/** A VM or a container, in the words that a test of both needs. */
enum Either {
    VM("proxmoxve:index/vmLegacy:VmLegacy", "qemu", "qm", "VM", "scsi0", "scsi1"),
    CONTAINER("proxmoxve:index/containerLegacy:ContainerLegacy", "lxc", "vz", "container", "rootfs", "mp0");

    final String token;
    final String type;
    final String tasks;
    final String noun;
    final String root;
    final String second;

    Either(String token, String type, String tasks, String noun, String root, String second) {
        this.token = token;
        this.type = type;
        this.tasks = tasks;
        this.noun = noun;
        this.root = root;
        this.second = second;
    }

    /** A simulator with an archive, the pool {@code lab}, the storage {@code tank}, and {@code vault} for backups. */
    static Cluster cluster() {
        var cluster = new Cluster(Simulator.start());
        cluster.api.post("/pools", "{poolid: 'lab'}");
        cluster.simulator().edit(Storages.class, storages -> {
            storages.config()
                    .put("tank", (ObjectNode) Props.json("{type: 'zfspool', pool: 'tank', content: 'images,rootdir'}"));
            storages.config()
                    .put(
                            "vault",
                            (ObjectNode)
                                    Props.json(
                                            "{type: 'nfs', path: '/mnt/pve/vault', shared: 1, content: 'backup', 'prune-backups': 'keep-last=1'}"));
            storages.put(new Volume("pve1", "local", "vztmpl/a.tar.zst", "vztmpl", "tzst", 1, 0));
        });
        return cluster;
    }

    /** Later properties win over earlier ones. */
    String inputs(int id, String more) {
        return "{nodeName: 'pve1', vmId: " + id + ", "
                + (this == VM
                        ? "networkDevices: [{}], " + data("")
                        : "unprivileged: true, operatingSystem: {templateFileId: 'local:vztmpl/a.tar.zst'}, networkInterfaces: [{name: 'eth0'}], "
                                + rootOn("local-lvm"))
                + more + "}";
    }

    String rootOn(String storage) {
        return (this == VM
                        ? "disks: [{interface: 'scsi0', size: 4, datastoreId: '%s'}], "
                        : "disk: {size: 4, datastoreId: '%s'}, ")
                .formatted(storage);
    }

    /** A second volume on {@code tank} with these options; none without any. */
    String data(String options) {
        if (this == VM) {
            return "disks: [{interface: 'scsi0', size: 4}"
                    + (options.isEmpty() ? "" : ", {interface: 'scsi1', datastoreId: 'tank', " + options + "}") + "], ";
        }
        return options.isEmpty()
                ? ""
                : "mountPoints: [{path: '/data', volume: 'tank', " + options.replaceFirst("size: (\\d+)", "size: '$1G'")
                        + "}], ";
    }

    /** A change that needs a restart. */
    String cold() {
        return this == VM ? "cpu: {cores: 2}, " : "console: {ttyCount: 3}, ";
    }

    String path(int id) {
        return "/nodes/pve1/" + type + "/" + id;
    }

    JsonNode config(Cluster cluster, int id) {
        return cluster.api.get(path(id) + "/config");
    }

    boolean runs(Cluster cluster, int id) {
        return cluster.api
                .get(path(id) + "/status/current")
                .path("status")
                .asText()
                .equals("running");
    }

    static void settled(Managed guest, String inputs) {
        assertThat(guest.preview(inputs).changes()).isEmpty();
        assertThat(guest.refresh()).isTrue();
        assertThat(guest.preview(inputs).changes()).isEmpty();
    }
}
