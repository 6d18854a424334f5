package dev.purlin.proxmox.vm;

import static dev.purlin.proxmox.vm.Lab.converge;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.kit.value.PropertyPath;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VmTest extends ProxmoxSuite {
    static final String TOKEN = "proxmoxve:index/vm:Vm";

    private final Lab lab = Lab.in(cluster);

    @Override
    protected Scenario scenario(String unique) {
        return new Scenario(
                        TOKEN,
                        lab.onNode(
                                "name: '" + unique
                                        + "', description: 'd', tags: ['a'], cpu: {cores: 2, numa: false}, cdrom: {ide2: {fileId: 'none'}}, vga: {type: 'qxl'}"))
                .storedAs(vm -> api.assertHolds(
                        lab.path(vm) + "/config",
                        "{cores: 2, numa: 0, ide2: 'none,media=cdrom', vga: 'qxl', scsihw: ''}"))
                .updating("{cpu: {sockets: 2}, rng: {source: '/dev/urandom'}}")
                .removing("description", "cpu", "cdrom", "vga")
                .replacing("{template: true}")
                .drifting(vm -> lab.edit(vm, "{cores: 3}"))
                .deletedBy(lab::destroy)
                .importedBy(vm -> cluster.node() + "/" + vm.id());
    }

    @Override
    protected Plugin start() {
        return cluster.pluginAsRoot();
    }

    @Test
    void leavesThePowerAloneAndServesTheNamesOfVersion7() {
        Managed vm = cluster.plugin()
                .create("proxmoxve:VM/virtualMachine2:VirtualMachine2", lab.onNode("cpu: {cores: 2, hotplugged: 1}"));
        assertThat(lab.option(vm, "vcpus")).isEqualTo("1");
        assertThat(lab.runs(vm)).isFalse();
        api.post(lab.path(vm) + "/status/start", "{}");

        assertThat(lab.stepsDuring(() -> converge(vm, lab.onNode("cpu: {cores: 2, hotplugged: 2}"))))
                .containsExactly("config");
        assertThat(cluster.plugin().list(TOKEN)).isEmpty();
    }

    @Test
    void anotherNodeMigratesIt() {
        String node = lab.secondNode();
        Managed vm = cluster.plugin().create(TOKEN, lab.onNode(""));

        converge(vm, "{nodeName: '" + node + "'}");

        assertThat(lab.node(vm)).isEqualTo(node);
    }

    @Test
    void looksVmsUp() {
        lab.provide("9100");
        lab.outsider(200, "name: 'web-1', tags: 'web;blue', cores: 2, ide2: 'none,media=cdrom'");
        lab.outsider(201, "name: 'db-1'");
        Plugin plugin = cluster.plugin();

        assertThat(plugin.invoke("proxmoxve:index/getVmLegacy:getVmLegacy", lab.onNode("vmId: 200"))
                        .fields())
                .isEqualTo(Props.of("{id: '200', vmId: 200, nodeName: '" + cluster.node()
                                + "', name: 'web-1', tags: ['blue', 'web'], status: 'stopped', template: false}")
                        .fields());
        Value vm = plugin.invoke("proxmoxve:index/getVm:getVm", lab.onNode("id: 200"));
        assertThat(Stream.of("id", "name", "status", "cpu.cores", "cpu.sockets", "cdrom.ide2.fileId")
                        .map(path -> PropertyPath.parse(path).in(vm).text()))
                .containsExactly("200", "web-1", "stopped", "2", "0", "none");
        assertThat(ids(plugin, "{}")).containsSubsequence("200", "201", "9100");
        assertThat(
                        ids(
                                plugin,
                                "{filters: [{name: 'template', values: ['false']}, {name: 'name', regex: true, values: ['^db', 'x']}]}"))
                .containsExactly("201");
        assertThat(ids(plugin, "{filters: [{name: 'name', values: ['web']}]}")).isEmpty();

        assertThatThrownBy(() -> ids(plugin, "{filters: [{name: 'name', regex: true, values: ['(']}]}"))
                .hasMessageContaining("must be regular expressions");
        assertThatThrownBy(() -> plugin.invoke("proxmoxve:index/getVm:getVm", lab.onNode("id: 777")))
                .hasMessageContaining("has no VM 777");
        if (api.get("/nodes").size() > 1) {
            assertThat(ids(plugin, "{nodeName: '" + cluster.node(2) + "'}")).doesNotContain("200", "201");
        }
    }

    private static List<String> ids(Plugin plugin, String query) {
        return plugin.invoke("proxmoxve:index/getVmsLegacy:getVmsLegacy", query).get("vms").items().stream()
                .map(vm -> vm.get("vmId").text())
                .toList();
    }
}
