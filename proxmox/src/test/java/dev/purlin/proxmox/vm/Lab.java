package dev.purlin.proxmox.vm;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.proxmox.Cluster;
import dev.purlin.proxmox.guest.Ground;
import dev.purlin.simulator.Exchange;
import dev.purlin.simulator.guest.GuestControls;
import dev.purlin.simulator.storage.Storages;
import dev.purlin.simulator.storage.Volume;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A cluster with more storages, some images and a template, and short ways to look at its VMs. A real host gets each of
 * those when a test's inputs first name it.
 */
record Lab(Cluster cluster, Ground ground) {
    static final String VM = "proxmoxve:index/vmLegacy:VmLegacy";
    static final int TEMPLATE = 9100;
    static final String KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl ";

    private static final long GIB = 1L << 30;

    /** {@code tank} is local to each node and {@code nas} is shared. The template's disk is on {@code local-lvm}. */
    static Lab in(Cluster cluster) {
        var lab = new Lab(cluster, new Ground(cluster));
        if (cluster.isHost()) {
            return lab;
        }
        cluster.simulator().edit(Storages.class, storages -> {
            storages.config().put("tank", object("{type: 'zfspool', pool: 'tank', content: 'images'}"));
            storages.config()
                    .put(
                            "nas",
                            object(
                                    "{type: 'nfs', path: '/mnt/pve/nas', shared: 1, content: 'images,iso,import,snippets'}"));
            storages.put(new Volume("pve1", "nas", "import/os.qcow2", "import", "qcow2", 2 * GIB, 0));
            storages.put(new Volume("pve1", "nas", "iso/os.img", "iso", "iso", 2 * GIB, 0));
            Stream.of("a.iso", "b.iso")
                    .forEach(name -> storages.put(new Volume("pve1", "nas", "iso/" + name, "iso", "iso", GIB, 0)));
            Stream.of("a.yaml", "b.yaml", "c.yaml", "d.yaml", "hook.sh")
                    .forEach(name ->
                            storages.put(new Volume("pve1", "nas", "snippets/" + name, "snippets", "snippet", 20, 0)));
        });
        cluster.api.post("/pools", "{poolid: 'lab'}");
        cluster.api.post("/pools", "{poolid: 'ops'}");
        lab.usualTemplate();
        return lab;
    }

    private void usualTemplate() {
        template(
                TEMPLATE,
                "scsi0: 'local-lvm:4', net0: 'virtio,bridge=vmbr0', cores: 2, memory: 1024, scsihw: 'virtio-scsi-single'");
    }

    /** On a host, provides what the text names. */
    void provide(String text) {
        if (!cluster.isHost()) {
            return;
        }
        ground.provide(text);
        ground.storages("local-lvm", "tank", "nas");
        if (text.contains(Integer.toString(TEMPLATE))) {
            ground.once("template", this::usualTemplate);
        }
        Stream.of("nas:iso/a.iso", "nas:iso/b.iso", "nas:iso/os.img", "nas:import/os.qcow2")
                .filter(text::contains)
                .forEach(id -> ground.upload(id, id.endsWith(".iso") ? new byte[1 << 16] : emptyImage()));
    }

    /** A qcow2 image of 2 GiB in four clusters: the header, the two levels of reference counts, and an empty L1 table. */
    private static byte[] emptyImage() {
        int cluster = 1 << 16;
        ByteBuffer image = ByteBuffer.allocate(4 * cluster).putInt(0x514649fb).putInt(2);
        image.putInt(20, 16)
                .putLong(24, 2 * GIB)
                .putInt(36, 4)
                .putLong(40, 3L * cluster)
                .putLong(48, cluster)
                .putInt(56, 1);
        return image.putLong(cluster, 2L * cluster)
                .putLong(2 * cluster, 0x0001_0001_0001_0001L)
                .array();
    }

    private static ObjectNode object(String text) {
        return (ObjectNode) Props.json(text);
    }

    /** The inputs of a {@code VmLegacy} on the first node. A real one has no system that would answer a shutdown. */
    String vm(String properties) {
        return onNode((cluster.isHost() ? "timeoutShutdownVm: 1, timeoutReboot: 1, " : "") + properties);
    }

    /** The inputs of any resource for VMs on the first node. */
    String onNode(String properties) {
        provide(properties);
        return "{nodeName: '" + cluster.node() + "', " + properties + "}";
    }

    /** Skips the test on a host that is no cluster. */
    String secondNode() {
        cluster.needs("2 nodes", () -> cluster.api.get("/nodes").size() > 1);
        return cluster.node(2);
    }

    String path(int id) {
        return "/nodes/" + cluster.node() + "/qemu/" + id;
    }

    Managed create(String properties) {
        return cluster.plugin().create(VM, vm(properties));
    }

    /** Creates a VM behind the provider's back. */
    void outsider(int id, String options) {
        provide(options);
        if (cluster.isHost()) {
            ground.reserve(Integer.toString(id));
        }
        cluster.api.post("/nodes/" + cluster.node() + "/qemu", "{vmid: " + id + ", " + options + "}");
    }

    void template(int id, String options) {
        outsider(id, options);
        cluster.api.post(path(id) + "/template", "{}");
    }

    List<JsonNode> guests() {
        return cluster.api
                .get("/nodes")
                .valueStream()
                .flatMap(node -> cluster.api
                        .get("/nodes/" + node.path("node").asText() + "/qemu")
                        .valueStream()
                        .<JsonNode>map(vm -> ((ObjectNode) vm.deepCopy()).set("node", node.path("node"))))
                .toList();
    }

    String node(Managed vm) {
        return guests().stream()
                .filter(row -> row.path("vmid").asText().equals(vm.id()))
                .findFirst()
                .orElseThrow()
                .path("node")
                .asText();
    }

    String path(Managed vm) {
        return "/nodes/" + node(vm) + "/qemu/" + vm.id();
    }

    JsonNode config(Managed vm) {
        return cluster.api.get(path(vm) + "/config");
    }

    String option(Managed vm, String key) {
        return config(vm).path(key).asText();
    }

    String volume(Managed vm, String slot) {
        return option(vm, slot).replaceFirst(",.*", "");
    }

    void edit(Managed vm, String options) {
        cluster.api.put(path(vm) + "/config", options);
    }

    boolean runs(Managed vm) {
        return cluster.api
                .get(path(vm) + "/status/current")
                .path("status")
                .asText()
                .equals("running");
    }

    List<String> pending(Managed vm) {
        return cluster.api
                .get(path(vm) + "/pending")
                .valueStream()
                .filter(row -> row.has("pending") || row.has("delete"))
                .map(row -> row.path("key").asText())
                .toList();
    }

    void destroy(Managed vm) {
        cluster.api.post(path(vm) + "/status/stop", "{}");
        cluster.api.delete(path(vm));
    }

    List<String> volumes() {
        if (!cluster.isHost()) {
            return cluster.simulator()
                    .inspect(
                            Storages.class,
                            storages -> storages.volumes().stream()
                                    .map(Volume::volid)
                                    .toList());
        }
        return Stream.of("local-lvm", "tank", "nas")
                .flatMap(storage -> cluster
                        .api
                        .get("/nodes/" + cluster.node() + "/storage/" + storage + "/content")
                        .findValuesAsText("volid")
                        .stream())
                .toList();
    }

    void control(Consumer<GuestControls> action) {
        cluster.simulator().edit(GuestControls.class, action);
    }

    /** The requests that the provider makes during the action. */
    List<Exchange> during(Runnable action) {
        int before = cluster.exchanges().size();
        action.run();
        return cluster.exchanges().stream().skip(before).toList();
    }

    List<Exchange> writesDuring(Runnable action) {
        return during(action).stream().filter(Exchange::isWrite).toList();
    }

    /** The last step of each write's path. */
    List<String> stepsDuring(Runnable action) {
        return writesDuring(action).stream()
                .map(write -> write.path().replaceFirst(".*/", ""))
                .toList();
    }

    /** The warnings of a preview in a run of its own. */
    List<String> warnings(Managed vm, String inputs) {
        Plugin plugin = cluster.plugin();
        vm.in(plugin).preview(inputs);
        return plugin.warnings();
    }

    static void settled(Managed vm, String inputs) {
        assertThat(vm.preview(inputs).changes()).as("changes for %s", inputs).isEmpty();
        assertThat(vm.refresh()).isTrue();
        assertThat(vm.preview(inputs).changes())
                .as("changes after a refresh for %s", inputs)
                .isEmpty();
    }

    /** Deploys without a replacement, and finds nothing left to do. */
    static void converge(Managed vm, String inputs) {
        assertThat(vm.up(inputs).replaces()).as("replacement for %s", inputs).isFalse();
        settled(vm, inputs);
    }
}
