package dev.purlin.proxmox.container;

import static dev.purlin.proxmox.container.Site.TOKEN;
import static dev.purlin.proxmox.container.Site.stored;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.purlin.proxmox.Cluster;
import dev.purlin.proxmox.ssh.OpenSsh;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Props;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The real sed edits a file behind a real sshd; the simulator is told the lines of its first section. */
class IdMapTest {
    private static final String SNAPSHOT = "\n[before]\nlxc.idmap: u 0 7 7\n";

    @RegisterExtension
    final Cluster cluster = Cluster.start();

    private final Site site = Site.in(cluster);

    @Test
    void replacesTheLinesOfTheLiveSectionAlone() {
        cluster.notOnHost("needs the simulator");
        try (OpenSsh node = OpenSsh.start()) {
            node.program("sed", """
                    [ -f ct.conf ] || printf 'arch: amd64\\n%s' > ct.conf
                    for word; do shift; [ "$word" = /etc/pve/lxc/100.conf ] && word=ct.conf; set -- "$@" "$word"; done
                    exec /bin/sed "$@"
                    """.formatted(SNAPSHOT));
            node.environment().forEach(cluster::with);
            cluster.simulator().onExchange(exchange -> {
                if (Files.exists(node.folder().resolve("ct.conf"))) {
                    ArrayNode lines = stored(cluster, 100).putArray("lxc");
                    node.read("ct.conf")
                            .lines()
                            .takeWhile(line -> !line.isEmpty())
                            .filter(line -> line.startsWith("lxc."))
                            .forEach(line ->
                                    lines.addArray().add(line.split(": ", 2)[0]).add(line.split(": ", 2)[1]));
                }
            });
            String uid = "{type: 'uid', containerId: 0, hostId: 100000, size: 1000}";
            String both = site.container(
                    "unprivileged: true, idmaps: [" + uid + ", {type: 'gid', containerId: 44, hostId: 45, size: 1}]");

            Managed container = cluster.plugin("{ssh: " + node.settings() + "}").create(TOKEN, both);
            assertThat(node.read("ct.conf"))
                    .isEqualTo("lxc.idmap: u 0 100000 1000\nlxc.idmap: g 44 45 1\narch: amd64\n" + SNAPSHOT);
            container.refresh();
            assertThat(container.preview(both).changes()).isEmpty();

            String entry = "/dev/net/tun dev/my\\040tun none bind,create=file 0 0; $(reboot) & 'x'";
            String raw = site.container("unprivileged: true, idmaps: [" + uid
                    + "], lxcOptions: [{key: 'lxc.cgroup2.devices.allow', value: 'c 10:200 rwm'},"
                    + " {key: 'lxc.mount.entry', value: " + Props.quote(entry)
                    + "}, {key: 'lxc.cap.drop', value: ''}]");
            container.up(raw);
            assertThat(node.read("ct.conf"))
                    .isEqualTo("lxc.idmap: u 0 100000 1000\nlxc.cgroup2.devices.allow: c 10:200 rwm\nlxc.mount.entry: "
                            + entry + "\nlxc.cap.drop: \narch: amd64\n" + SNAPSHOT);
            container.refresh();
            assertThat(container.preview(raw).changes()).isEmpty();
            Managed imported = cluster.plugin().importing(TOKEN, container.id());
            assertThat(imported.output("lxcOptions[1].value").text()).isEqualTo(entry);
            assertThat(imported.state().inputs().fields()).doesNotContainKey("lxcOptions");

            container.up(site.container("unprivileged: true"));
            assertThat(node.read("ct.conf")).isEqualTo("arch: amd64\n" + SNAPSHOT);
            assertThat(cluster.requests("POST", ".*/shutdown")).hasSize(2);
        }
    }

    @Test
    void anOptionThatWouldBeDroppedOrBreakOutIsRefused() {
        Managed container = cluster.plugin().resource(TOKEN);

        assertThat(container.problems(site.container(
                        "lxcOptions: [{key: 'lxc.mount.entyr', value: 'a'}, {key: 'lxc.idmap', value: 'a\\n[b]'}]")))
                .satisfiesExactly(
                        typo -> assertThat(typo).endsWith("did you mean lxc.mount.entry?"),
                        own -> assertThat(own).endsWith("use idmaps"),
                        lines -> assertThat(lines).contains("lxcOptions[1].value must be one line"));
        assertThatThrownBy(() -> container.preview(site.container("lxcOptions: [{key: 'lxc.cap.drop', value: ''}]")))
                .hasMessageContaining("lxcOptions needs SSH");
    }
}
