package dev.purlin.proxmox.container;

import static dev.purlin.proxmox.container.Site.TOKEN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.Cluster;
import dev.purlin.proxmox.guest.Backup;
import dev.purlin.proxmox.guest.Restoration;
import dev.purlin.proxmox.guest.SafetyNote;
import dev.purlin.testkit.Managed;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A container's way back, also on a real host. Only there does it hold files, which take PURLIN_TEST_SHELL to reach. */
class RestoreTest {
    private static final Optional<String> SHELL = Optional.ofNullable(System.getenv("PURLIN_TEST_SHELL"));
    private static final String FILES = "etc/kept data/kept";

    @RegisterExtension
    final Cluster cluster = Cluster.start();

    private final Site site = Site.in(cluster);

    private static String inside(String id, String commands) throws IOException {
        Process shell = new ProcessBuilder("sh", "-c", SHELL.orElseThrow())
                .redirectErrorStream(true)
                .start();
        try (Writer script = shell.outputWriter(UTF_8)) {
            script.write("pct mount %1$s >/dev/null && (cd /var/lib/lxc/%1$s/rootfs && %2$s); pct unmount %1$s%n"
                    .formatted(id, commands));
        }
        return new String(shell.getInputStream().readAllBytes(), UTF_8);
    }

    @Test
    void itComesBackWithItsFilesAndIntoItsStack() throws IOException {
        String id = Integer.toString(cluster.guestId());
        String inputs = site.container(
                "vmId: " + id + ", started: false, unprivileged: true, description: 'Grüße: 100% +1', poolId: 'lab',"
                        + " networkInterfaces: [{name: 'eth0'}], mountPoints: [{path: '/data', volume: 'tank', size: '1G', backup: true}]");
        cluster.api.post(
                "/storage",
                "{storage: 'vault', type: 'dir', path: '/var/tmp/purlin-vault', content: 'backup', 'prune-backups': 'keep-last=1'}");
        Managed container = cluster.plugin("{safetyBackup: 'vault'}").resource(TOKEN, "größe {{vmid}} \\n");
        container.up(inputs);
        boolean looks = cluster.isHost() && SHELL.isPresent();
        String sums = looks
                ? inside(
                        id,
                        "for file in " + FILES
                                + "; do head -c 99999 /dev/urandom >$file; chown 100000:100000 $file; done; sha256sum "
                                + FILES)
                : "";
        cluster.api.post("/nodes/" + cluster.node() + "/vzdump", "{vmid: " + id + ", storage: 'vault'}");

        container.destroy();

        List<Backup> backups = Backup.all(cluster.client(), Optional.of(Integer.valueOf(id)));
        assertThat(backups).map(Backup::spared).containsExactlyInAnyOrder(true, false);
        Backup safety = backups.stream().filter(Backup::spared).findFirst().orElseThrow();
        String fileId = safety.fileId();
        assertThat(SafetyNote.of(safety).map(SafetyNote::name)).contains("größe {{vmid}} \\n");
        Restoration.of(cluster.client(), cluster.node(), fileId)
                .orElseThrow()
                .to(Integer.parseInt(id), "", Optional.of("lab"), false);
        assertThat(cluster.plugin()
                        .importing(TOKEN, cluster.node() + "/" + id + "@" + fileId)
                        .preview(inputs)
                        .changes())
                .isEmpty();

        String copying = "{nodeName: '%s', vmId: %d, started: false, restore: {fileId: '%s'}}"
                .formatted(cluster.node(), cluster.guestId(), fileId);
        Managed copy = cluster.plugin().create(TOKEN, copying);
        assertThat(copy.output("description").text()).isEqualTo("Grüße: 100% +1");
        assertThat(copy.preview(copying).changes()).isEmpty();
        if (looks) {
            assertThat(sums)
                    .matches("(\\p{XDigit}{64}  \\S+\\n){2}")
                    .isEqualTo(inside(id, "sha256sum " + FILES))
                    .isEqualTo(inside(copy.id(), "sha256sum " + FILES));
        }
    }

    @Test
    void aDetachedVolumeComesBackAndFollowsItsPath() {
        String mount = "mountPoints: [{path: '%s', volume: 'tank', size: '1G'}]";
        Managed container = cluster.plugin().create(TOKEN, site.container(mount.formatted("/a")));
        Value volume = container.output("mountPoints[0].pathInDatastore");

        container.up(site.container(""));
        container.up(site.container(mount.formatted("/a")));
        container.up(site.container(mount.formatted("/b")));

        cluster.api.assertHolds(
                Site.config(container), "{mp0: '%s,mp=/b,size=1G', unused0: ''}".formatted(volume.text()));
    }
}
