package dev.purlin.proxmox.container;

import static dev.purlin.proxmox.container.Site.TOKEN;
import static dev.purlin.proxmox.container.Site.config;
import static dev.purlin.proxmox.container.Site.volumes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.kit.value.Value;
import dev.purlin.proxmox.Cluster;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class VolumesTest {
    private static final String A = "{path: '/a', volume: 'tank', size: '2G'}";
    private static final String B = "{path: '/b', volume: 'tank', size: '2G'}";

    @RegisterExtension
    final Cluster cluster = Cluster.start();

    private final Site site = Site.in(cluster);

    private final Plugin plugin = cluster.plugin();

    private String mounting(String... mounts) {
        return site.container("disk: {datastoreId: 'tank', size: 4}, mountPoints: [" + String.join(", ", mounts) + "]");
    }

    private String option(Managed container, String key) {
        return cluster.api.get(config(container)).path(key).asText();
    }

    private String volume(Managed container, String key) {
        return option(container, key).replaceFirst(",.*", "");
    }

    @Test
    void eachStepTouchesOnlyItsOwnVolume() {
        Managed container = plugin.create(TOKEN, mounting(A, B));
        String first = volume(container, "mp0");
        String second = volume(container, "mp1");
        assertThat(container.preview(mounting(B, A)).changes()).isEmpty();
        int writes = cluster.writes().size();

        container.up(mounting(A, B.replace("2G", "3072M")));
        assertThat(cluster.writes()).hasSize(writes + 1);
        assertThat(cluster.lastWrite().parameter("disk")).isEqualTo("mp1");

        container.preview(mounting(B.replace("2G", "3G")));
        assertThat(plugin.warnings()).anyMatch(warning -> warning.contains(first + " (2 GiB); its data is kept"));
        container.up(mounting(B.replace("2G", "3G")));
        cluster.api.assertHolds(
                config(container), "{mp0: '', mp1: '%s,mp=/b,size=3G', unused0: '%s'}".formatted(second, first));
    }

    @Test
    void shrinkingIsRefusedAtPreview() {
        Managed container = plugin.create(TOKEN, mounting(A));

        assertThatThrownBy(() -> container.preview(mounting(A.replace("2G", "1G"))))
                .hasMessageContaining("would shrink " + volume(container, "mp0") + " from 2G to 1G");
        assertThatThrownBy(() -> container.preview(site.container("disk: {size: 3}")))
                .hasMessageContaining("disk would shrink");
    }

    @Test
    void aVolumeThatGrewOutsideDoesNotStopOtherChanges() {
        Managed container = plugin.create(TOKEN, mounting(A));
        cluster.api.put(config(container).replace("/config", "/resize"), "{disk: 'mp0', size: '5G'}");

        container.up(mounting(A, B));
        assertThat(option(container, "mp0")).endsWith("size=5G");
    }

    @Test
    void aVolumeNamedInFullIsTheSameAsItsStorage() {
        Managed container = plugin.create(TOKEN, mounting(A));
        int writes = cluster.writes().size();

        container.up(mounting(A.replace("tank", volume(container, "mp0"))));
        container.up(mounting(A));
        assertThat(cluster.writes()).hasSize(writes);
    }

    @Test
    void anotherStorageMovesTheVolume() {
        Managed container = plugin.create(TOKEN, mounting(A));

        assertThat(container.up(mounting(A).replace("'tank'", "'local-lvm'")).replaces())
                .isFalse();
        assertThat(volumes(cluster))
                .contains(volume(container, "rootfs"), volume(container, "mp0"))
                .allMatch(volume -> volume.startsWith("local-lvm:"));
        assertThat(container.output("mountPoints[0].pathInDatastore").text()).isEqualTo(volume(container, "mp0"));
    }

    @Test
    void theVolumeOfAnotherGuestOutlivesTheContainer() {
        String lent = volume(plugin.create(TOKEN, mounting(A)), "mp0");
        String inputs = mounting("{path: '/shared', volume: '" + lent + "', size: '10G'}");
        Managed container = plugin.create(TOKEN, inputs);
        assertThat(container.preview(inputs).changes()).isEmpty();
        Plugin resizing = cluster.plugin();
        container.in(resizing).preview(inputs.replace("10G", "12G"));
        assertThat(resizing.warnings()).singleElement().asString().contains("cannot resize " + lent);

        String own = volume(container, "rootfs");
        container.preview(inputs.replace("nodeName", "vmId: 777, nodeName"));
        assertThat(plugin.warnings()).containsOnly("replacing the container destroys " + own + " (4 GiB)");
        container.destroy();
        assertThat(volumes(cluster)).contains(lent).doesNotContain(own);
    }

    @Test
    void anOutsideMountPointAndUnknownOptionsStay() {
        Managed container = plugin.create(TOKEN, mounting(A));
        cluster.api.put(
                config(container),
                "{mp1: 'tank:1,mp=/theirs', mp0: '" + volume(container, "mp0") + ",mp=/a,keepattrs=1'}");

        container.up(mounting(A.replace("}", ", backup: true}"), B));
        assertThat(option(container, "mp0")).contains("backup=1", "keepattrs=1");
        assertThat(option(container, "mp1")).contains("mp=/theirs");
        assertThat(option(container, "mp2")).contains("mp=/b");
    }

    @Test
    void randomEditsLoseNoDeclaredVolume() {
        var random = new Random(1);
        var sizes = new TreeMap<String, Integer>();
        var volids = new HashMap<String, String>();
        Managed container = plugin.create(TOKEN, mounting());
        for (int step = 0; step < 15; step++) {
            String path = "/m" + random.nextInt(4);
            if (random.nextInt(3) == 0) {
                sizes.remove(path);
                volids.remove(path);
            } else {
                sizes.merge(path, 1, Integer::sum);
            }
            var mounts = new ArrayList<String>();
            sizes.forEach((at, size) -> mounts.add(
                    "{path: '%s', volume: 'tank', size: '%dG', backup: %b}".formatted(at, size, random.nextBoolean())));
            Collections.shuffle(mounts, random);
            String inputs = mounting(mounts.toArray(String[]::new));

            container.up(inputs);
            container.refresh();
            assertThat(container.preview(inputs).changes()).as("step %d", step).isEmpty();
            for (Value mount : container.output("mountPoints").items()) {
                String volid = mount.get("pathInDatastore").text();
                assertThat(volids.computeIfAbsent(mount.get("path").text(), unused -> volid))
                        .isEqualTo(volid);
            }
            assertThat(volumes(cluster)).containsAll(volids.values());
        }
    }
}
