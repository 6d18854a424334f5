package dev.purlin.proxmox.container;

import static dev.purlin.proxmox.container.Site.TOKEN;
import static dev.purlin.proxmox.container.Site.config;
import static dev.purlin.proxmox.container.Site.stored;
import static dev.purlin.proxmox.container.Site.volumes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.kit.value.Json;
import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.ProxmoxSuite;
import dev.purlin.simulator.guest.GuestControls;
import dev.purlin.simulator.guest.Nic;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContainerTest extends ProxmoxSuite {
    private final Site site = Site.in(cluster);

    @Override
    protected Scenario scenario(String unique) {
        return new Scenario(TOKEN, site.container("""
                        description: 'web\\n', tags: ['Web', 'db'], unprivileged: true, features: {nesting: true},
                        memory: {dedicated: 1024}, disk: {datastoreId: 'tank', size: 2},
                        mountPoints: [{path: '/data', volume: 'tank', size: '1G', backup: true}],
                        networkInterfaces: [{name: 'eth0', vlanId: 7}],
                        initialization: {hostname: '%s', ipConfigs: [{ipv4: {address: '192.0.2.5/24'}}], userAccount: {password: 'hunter22'}}
                        """.formatted(unique)))
                .storedAs(container -> {
                    api.assertHolds(
                            config(container),
                            "{hostname: '" + unique
                                    + "', description: 'web\\n', tags: 'db;web', memory: 1024, swap: 0, features: 'nesting=1'}");
                    assertThat(api.get(config(container)).path("mp0").asText())
                            .matches("tank:.*-" + container.id() + "-disk-1(.raw)?,mp=/data,backup=1,size=1G");
                    assertThat(container.output("ipv4.eth0").text()).isEqualTo(cluster.isHost() ? "" : "192.0.2.5");
                })
                .updating(
                        "{memory: {dedicated: 2048, swap: 256}, console: {ttyCount: 0}, disk: {datastoreId: 'tank', size: 3}}")
                .removing("description", "tags", "features", "memory", "mountPoints")
                .replacing("{vmId: " + cluster.guestId() + "}")
                .drifting(container -> api.put(config(container), "{memory: 64}"))
                .deletedBy(container ->
                        api.call("DELETE", "/nodes/" + cluster.node() + "/lxc/" + container.id(), "{force: 1}"))
                .importedBy(container -> cluster.node() + "/" + container.id());
    }

    @Test
    void whatTheServerFillsInIsNoDifference() {
        site.needsToStart();
        String inputs = site.container("");
        Managed container = cluster.plugin().create(TOKEN, inputs);

        assertThat(container.output("disk.pathInDatastore").text()).isEqualTo("local:100/vm-100-disk-0.raw");
        api.assertHolds(
                config(container), "{ostype: 'unmanaged', unprivileged: '', onboot: 1, cores: 1, description: ''}");
        assertThat(container.preview(inputs).changes()).isEmpty();
        container.refresh();
        assertThat(container.preview(inputs).changes()).isEmpty();
        assertThat(cluster.plugin().importing(TOKEN, "100").preview(inputs).changes())
                .isEmpty();
    }

    @Test
    void aContainerThatHaMovedIsFoundAndKeepsItsData() {
        site.needsToStart();
        Plugin plugin = cluster.plugin();
        Managed container = plugin.create(TOKEN, site.container("vmId: 320"));
        cluster.simulator().edit(GuestControls.class, controls -> controls.moveByHa(320, "pve2"));

        container.up(site.container("vmId: 320, tags: ['a']"));
        api.assertHolds("/nodes/pve2/lxc/320/config", "{tags: 'a'}");
        assertThat(container.refresh()).isTrue();
        assertThat(container.output("nodeName").text()).isEqualTo("pve2");
        assertThat(container
                        .preview(site.container("vmId: 320, tags: ['a']").replace("pve1", "pve2"))
                        .changes())
                .isEmpty();

        assertThat(container.up(site.container("vmId: 320, tags: ['a']")).replaces())
                .isFalse();
        api.assertHolds("/nodes/pve1/lxc/320/status/current", "{status: 'running'}");
        assertThat(cluster.requests("DELETE", ".*")).isEmpty();
        assertThat(plugin.warnings()).anyMatch(warning -> warning.contains("back from pve2"));
    }

    @Test
    void aContainerUnderHaIsRestartedAndDestroyed() {
        site.needsToStart();
        Managed container = cluster.plugin().create(TOKEN, site.container(""));
        api.post("/cluster/ha/resources", "{sid: 'ct:100'}");

        container.up(site.container("console: {ttyCount: 1}"));
        assertThat(stored(cluster, 100).path("tty").asInt()).isEqualTo(1);
        api.assertHolds("/nodes/pve1/lxc/100/status/current", "{status: 'running'}");

        container.destroy();
        assertThat(api.get("/cluster/ha/resources")).isEmpty();
    }

    @Test
    void aTaskWithWarningsSucceeds() {
        cluster.faults().warnInTask("vzcreate", "Systemd 257 detected. You may need to enable nesting.");
        Plugin plugin = cluster.plugin();

        assertThat(plugin.create(TOKEN, site.container("")).id()).isEqualTo("100");
        assertThat(plugin.warnings()).anyMatch(warning -> warning.contains("Systemd 257"));
    }

    @Test
    void aLateFailureStillRecordsTheContainer() {
        cluster.faults().failTask("vzstart", "startup for container '100' failed");
        Managed container = cluster.plugin().resource(TOKEN);
        assertThatThrownBy(() -> container.up(site.container(""))).hasMessageContaining("startup for container");
        assertThat(container.id()).isEqualTo("100");

        container.up(site.container(""));
        api.assertHolds("/nodes/pve1/lxc/100/status/current", "{status: 'running'}");
        assertThat(volumes(cluster)).hasSize(1);
    }

    @Test
    void aLostReplyMakesOneContainer() {
        cluster.faults().on("POST", "/nodes/pve1/lxc").afterHandler().drop();

        assertThat(cluster.plugin().create(TOKEN, site.container("")).id()).isEqualTo("100");
        assertThat(api.get("/nodes/pve1/lxc")).hasSize(1);
    }

    @Test
    void onlyColdChangesRestartItAndThePreviewSaysSo() {
        site.needsToStart();
        Plugin plugin = cluster.plugin();
        Managed container = plugin.create(TOKEN, site.container(""));
        container.up(site.container("memory: {dedicated: 256}"));
        assertThat(Json.text(cluster.lastWrite().parameters())).matches("\\{\"memory\":\"256\",\"digest\":\"\\w+\"}");
        assertThat(plugin.warnings()).isEmpty();

        String inputs = site.container("memory: {dedicated: 256}, environmentVariables: {A: 'x=1, y; z', B: ''}");
        container.preview(inputs);
        assertThat(plugin.warnings())
                .containsExactly("container 100 is restarted to change environmentVariables.A, environmentVariables.B");
        cluster.faults().failTask("vzstart", "no luck");
        assertThatThrownBy(() -> container.up(inputs)).hasMessageContaining("no luck");
        container.up(inputs);
        assertThat(stored(cluster, 100).path("env").asText()).isEqualTo("A=x=1, y; z\0B=");
        api.assertHolds("/nodes/pve1/lxc/100/status/current", "{status: 'running'}");
    }

    @Test
    void anInterfaceKeepsItsKeyAndAddressWhenAnotherLeaves() {
        Managed container =
                cluster.plugin().create(TOKEN, site.container("networkInterfaces: [{name: 'eth0'}, {name: 'eth1'}]"));
        String second = api.get(config(container)).path("net1").asText();
        String inputs = site.container("networkInterfaces: [{name: 'eth1'}]");

        container.up(inputs);
        api.assertHolds(config(container), "{net0: '', net1: '" + second + "'}");
        assertThat(container.preview(inputs).changes()).isEmpty();
    }

    @Test
    void waitsForTheWantedKindOfAddress() {
        String mac = "bc:24:11:00:00:01";
        cluster.simulator()
                .edit(
                        GuestControls.class,
                        controls -> controls.showInterfaces(List.of(
                                List.of(Nic.LOOPBACK, Nic.of("eth0", mac, "192.0.2.9/24", "fe80::1/64")),
                                List.of(Nic.LOOPBACK, Nic.of("eth0", mac, "192.0.2.9/24", "fe80::1/64")),
                                List.of(
                                        Nic.LOOPBACK,
                                        Nic.of("eth0", mac, "192.0.2.9/24", "2001:db8::9/64", "fe80::1/64")))));

        Managed container = cluster.plugin()
                .create(TOKEN, site.container("networkInterfaces: [{name: 'eth0'}], waitForIp: {ipv6: true}"));
        assertThat(container.output("ipv6")).isEqualTo(Props.of("{eth0: '2001:db8::9'}"));
    }

    @Test
    void aCloneInheritsWhatItDoesNotDeclare() {
        site.needsToStart();
        Plugin plugin = cluster.plugin();
        String source = site.container("""
                vmId: 900, template: true, unprivileged: true, description: 'base', memory: {dedicated: 768},
                disk: {datastoreId: 'tank'}, networkInterfaces: [{name: 'eth0'}], mountPoints: [{path: '/a', volume: 'tank:1'}]
                """);
        assertThat(plugin.create(TOKEN, source).preview(source).changes()).isEmpty();

        String linked =
                "{nodeName: 'pve1', clone: {vmId: 900, full: false}, disk: {size: 6}, initialization: {ipConfigs: [{ipv4: {address: 'dhcp'}}]}}";
        Managed clone = plugin.create(TOKEN, linked);
        api.assertHolds(
                config(clone),
                "{memory: 768, description: 'base\\n', rootfs: 'tank:basevol-900-disk-0/subvol-100-disk-1,size=6G'}");
        assertThat(clone.output("ipv4.eth0").text()).startsWith("198.51.100.");
        clone.refresh();
        assertThat(clone.preview(linked).changes()).isEmpty();

        Managed away = plugin.create(TOKEN, "{nodeName: 'pve2', clone: {vmId: 900, datastoreId: 'local-lvm'}}");
        api.assertHolds("/nodes/pve2/lxc/101/config", "{rootfs: 'local-lvm:vm-101-disk-1,size=4G'}");
        assertThat(away.output("unprivileged").text()).isEqualTo("true");
    }

    @Test
    void parallelClonesWaitForTheirSource() {
        cluster.notOnHost("needs the simulator");
        Plugin plugin = cluster.plugin();
        plugin.create(TOKEN, site.container("vmId: 900, template: true"));
        cluster.faults().lockTimeouts("pve-storage", 2);

        List<CompletableFuture<String>> clones = IntStream.range(0, 4)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> plugin.create(TOKEN, "{nodeName: 'pve1', clone: {vmId: 900}, started: false}")
                                .id(),
                        work -> new Thread(work).start()))
                .toList();
        assertThat(clones.stream().map(CompletableFuture::join).distinct()).hasSize(4);
        assertThat(volumes(cluster)).hasSize(5);
    }

    @Test
    void poolsTemplatesAndProtectionChangeInPlace() {
        Managed container = cluster.plugin().create(TOKEN, site.container("protection: true"));
        assertThatThrownBy(container::destroy).hasMessageContaining("is protected");

        assertThat(container
                        .up(site.container("poolId: 'lab', template: true, disk: {acl: true}"))
                        .replaces())
                .isFalse();
        api.assertHolds(config(container), "{template: 1, protection: ''}");
        assertThat(api.get(config(container)).path("rootfs").asText())
                .contains("/base-" + container.id() + "-disk-0.raw,acl=1,size=");
        assertThat(container.output("poolId").text()).isEqualTo("lab");
        assertThat(container.preview(site.container("poolId: 'lab'")).replaces())
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            devicePassthroughs: [{path: '/dev/net/tun'}]                | devicePassthroughs can be set this way only by root@pam
            mountPoints: [{path: '/a', volume: '/srv/a'}]               | mountPoints can be set this way only by root@pam
            features: {nesting: true}                                   | features can be set this way only by root@pam
            mountPoints: [{path: '/a', volume: 'tank'}]                 | mountPoints needs a size
            mountPoints: [{path: '/a,ro=1', volume: 'tank:1'}]          | must not hold a comma
            initialization: {ipConfigs: [{ipv4: {address: 'dhcp'}}]}    | more elements than there are networkInterfaces
            environmentVariables: {'A=B': 'c'}                          | must have a name of letters
            idmaps: [{type: 'uid', containerId: 0, hostId: 1, size: 1}] | idmaps needs SSH
            """)
    void refusesAtPreview(String inputs, String message) {
        assertThatThrownBy(() -> cluster.plugin().resource(TOKEN).preview(site.container(inputs)))
                .hasMessageContaining(message);
    }

    @Test
    void looksContainersUp() {
        cluster.notOnHost("needs the simulator");
        Plugin plugin = cluster.plugin();
        plugin.create(TOKEN, site.container("tags: ['web'], initialization: {hostname: 'one'}"));
        plugin.create(TOKEN, site.container("tags: ['web'], started: false").replace("pve1", "pve2"));
        plugin.create(TOKEN, site.container(""));
        assertThat(plugin.list(TOKEN)).containsExactlyInAnyOrder("pve1/100", "pve2/101", "pve1/102");

        Value one =
                plugin.invoke("proxmoxve:index/getContainerLegacy:getContainerLegacy", "{nodeName: 'pve1', vmId: 100}");
        assertThat(one)
                .isEqualTo(
                        Props.of(
                                "{id: '100', name: 'one', nodeName: 'pve1', status: 'running', tags: ['web'], template: false, vmId: 100}"));

        cluster.faults().nodeDown("pve3");
        Value found = cluster.with("PURLIN_RETRY_TIMEOUT", "1ms")
                .plugin()
                .invoke(
                        "proxmoxve:index/getContainersLegacy:getContainersLegacy",
                        "{tags: ['web'], filters: [{name: 'status', regex: true, values: ['^stop']}]}");
        assertThat(found.get("containers").items())
                .extracting(row -> row.get("vmId").text())
                .containsExactly("101");
    }
}
