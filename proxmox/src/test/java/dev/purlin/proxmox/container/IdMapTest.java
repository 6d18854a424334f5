package dev.purlin.proxmox.container;

import static dev.purlin.proxmox.container.Site.TOKEN;
import static dev.purlin.proxmox.container.Site.stored;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.purlin.proxmox.Cluster;
import dev.purlin.proxmox.ssh.OpenSsh;
import dev.purlin.testkit.Managed;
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
                            .filter(line -> line.startsWith("lxc.idmap: "))
                            .forEach(line -> lines.addArray().add("lxc.idmap").add(line.split(": ", 2)[1]));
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

            container.up(site.container("unprivileged: true"));
            assertThat(node.read("ct.conf")).isEqualTo("arch: amd64\n" + SNAPSHOT);
            assertThat(cluster.requests("POST", ".*/shutdown")).hasSize(1);
        }
    }
}
