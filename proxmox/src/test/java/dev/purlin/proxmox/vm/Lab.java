package dev.purlin.proxmox.vm;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.purlin.proxmox.Cluster;
import dev.purlin.simulator.Exchange;
import dev.purlin.simulator.guest.GuestControls;
import dev.purlin.simulator.storage.Storages;
import dev.purlin.simulator.storage.Volume;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A simulated cluster with more storages, some images and a template, and short ways to look at its VMs. */
record Lab(Cluster cluster) {
    static final String VM = "proxmoxve:index/vmLegacy:VmLegacy";
    static final int TEMPLATE = 9100;
    static final String KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl ";

    private static final long GIB = 1L << 30;

    /** {@code tank} is local to each node and {@code nas} is shared. The template's disk is on {@code local-lvm}. */
    static Lab in(Cluster cluster) {
        cluster.simulator().edit(Storages.class, storages -> {
            storages.config().put("tank", object("{type: 'zfspool', pool: 'tank', content: 'images'}"));
            storages.config()
                    .put(
                            "nas",
                            object(
                                    "{type: 'nfs', path: '/mnt/pve/nas', shared: 1, content: 'images,iso,import,snippets'}"));
            storages.put(new Volume("pve1", "local", "import/os.qcow2", "import", "qcow2", 2 * GIB, 0));
            storages.put(new Volume("pve1", "nas", "iso/os.img", "iso", "iso", 2 * GIB, 0));
            Stream.of("a.iso", "b.iso")
                    .forEach(name -> storages.put(new Volume("pve1", "nas", "iso/" + name, "iso", "iso", GIB, 0)));
            Stream.of("a.yaml", "b.yaml", "c.yaml", "d.yaml", "hook.sh")
                    .forEach(name ->
                            storages.put(new Volume("pve1", "nas", "snippets/" + name, "snippets", "snippet", 20, 0)));
        });
        cluster.api.post("/pools", "{poolid: 'lab'}");
        cluster.api.post("/pools", "{poolid: 'ops'}");
        var lab = new Lab(cluster);
        lab.template(
                TEMPLATE,
                "scsi0: 'local-lvm:4', net0: 'virtio,bridge=vmbr0', cores: 2, memory: 1024, scsihw: 'virtio-scsi-single'");
        return lab;
    }

    private static ObjectNode object(String text) {
        return (ObjectNode) Props.json(text);
    }

    /** The inputs of a VM on the first node. */
    static String vm(String properties) {
        return "{nodeName: 'pve1', " + properties + "}";
    }

    Managed create(String properties) {
        return cluster.plugin().create(VM, vm(properties));
    }

    /** Creates a VM behind the provider's back. */
    void outsider(int id, String options) {
        cluster.api.post("/nodes/pve1/qemu", "{vmid: " + id + ", " + options + "}");
    }

    void template(int id, String options) {
        outsider(id, options);
        cluster.api.post("/nodes/pve1/qemu/" + id + "/template", "{}");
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
        return cluster.simulator()
                .inspect(
                        Storages.class,
                        storages ->
                                storages.volumes().stream().map(Volume::volid).toList());
    }

    void control(Consumer<GuestControls> action) {
        cluster.simulator().edit(GuestControls.class, action);
    }

    /** The requests that the provider makes during the action. */
    List<Exchange> during(Runnable action) {
        int before = cluster.simulator().exchanges().size();
        action.run();
        return cluster.simulator().exchanges().stream().skip(before).toList();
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
