package dev.purlin.proxmox.container;

import static dev.purlin.proxmox.container.Site.TOKEN;
import static dev.purlin.proxmox.container.Site.config;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.proxmox.Cluster;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a container gets where its program says nothing, or no longer says anything. */
class LeftOutTest {
    @RegisterExtension
    final Cluster cluster = Cluster.start();

    private final Site site = Site.in(cluster);

    private final Plugin plugin = cluster.plugin();

    @Test
    void aCloneInheritsFieldByField() {
        Managed source = plugin.create(TOKEN, site.container("""
                template: true, cpu: {cores: 3}, memory: {dedicated: 768, swap: 64}, console: {ttyCount: 1},
                disk: {datastoreId: 'tank', size: 1, mountOptions: ['noatime']}, mountPoints: [{path: '/a', volume: 'tank:1', backup: true}],
                networkInterfaces: [{name: 'eth0', vlanId: 5}, {name: 'eth1', firewall: true}]
                """));
        String inputs = site.cloneOf(source, """
                cpu: {units: 50}, memory: {dedicated: 256}, console: {type: 'shell'},
                 disk: {size: 2}, mountPoints: [{path: '/a', volume: 'tank', size: '2G'}], networkInterfaces: [{name: 'eth1', mtu: 1400}]
                """);

        Managed clone = plugin.create(TOKEN, inputs);

        cluster.api.assertHolds(
                config(clone), "{cores: 3, cpuunits: 50, memory: 256, swap: 64, tty: 1, cmode: 'shell', net0: ''}");
        JsonNode stored = cluster.api.get(config(clone));
        assertThat(stored.path("rootfs").asText()).contains("mountoptions=noatime", "size=2G");
        assertThat(stored.path("mp0").asText()).contains("backup=1", "size=2G");
        assertThat(stored.path("net1").asText())
                .contains("firewall=1", "mtu=1400")
                .doesNotContain("tag");
        assertThat(clone.preview(inputs).changes()).isEmpty();

        clone.up(inputs.replace("cpu: {units: 50},", ""));
        cluster.api.assertHolds(config(clone), "{cores: 3, cpuunits: ''}");
    }

    @Test
    void anImportNamesWhatItCannotExpress() {
        Managed made = plugin.create(
                TOKEN,
                site.container(
                        "started: false, disk: {datastoreId: 'tank', size: 1}, networkInterfaces: [{name: 'eth0'}], initialization: {ipConfigs: [{ipv4: {address: 'dhcp'}}]}"));
        Plugin importer = cluster.plugin();
        importer.importing(TOKEN, made.id());
        assertThat(importer.warnings()).isEmpty();
        cluster.api.put(config(made), "{timezone: 'host', net0: 'name=eth0,bridge=vmbr0,trunks=3'}");

        importer.importing(TOKEN, made.id());

        assertThat(importer.warnings())
                .singleElement()
                .asString()
                .endsWith("leaves as they are: timezone, trunks of net0");
    }

    @Test
    void takesAnEmptyTagAMarkedKeyAndTheLongestDescription() {
        // Proxmox adds a line break, and so replies with more than its own description allows.
        cluster.allowInvalidRequests();
        String key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl ada";
        String inputs = site.container(
                "started: false, disk: {datastoreId: 'tank', size: 1}, tags: [''], description: '%s', initialization: {userAccount: {keys: [%s]}}"
                        .formatted("x".repeat(8192), Props.quote("\uFEFF" + key + "\r\n")));

        Managed container = plugin.create(TOKEN, inputs);

        cluster.api.assertHolds(config(container), "{tags: '', description: '" + "x".repeat(8192) + "\\n'}");
        container.refresh();
        assertThat(container.preview(inputs).changes()).isEmpty();
    }

    @Test
    void aVariableThatLooksGarbledSettles() {
        String inputs = site.container(
                "started: false, disk: {datastoreId: 'tank', size: 1}, environmentVariables: {A: 'BÃ¼ro'}");

        Managed container = plugin.create(TOKEN, inputs);

        assertThat(cluster.api.get(config(container)).path("env").asText()).isEqualTo("A=BÃ¼ro");
        container.refresh();
        assertThat(container.preview(inputs).changes()).isEmpty();
        assertThat(container.preview(inputs.replace("BÃ¼ro", " BÃ¼ro")).changes())
                .isNotEmpty();
    }
}
