package dev.purlin.proxmox.hardware;

import static org.assertj.core.api.Assertions.assertThat;

import dev.purlin.proxmox.Cluster;
import dev.purlin.testkit.LifecycleSuite;
import dev.purlin.testkit.Managed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One character beyond Latin-1 makes Proxmox garble every entry of a file that it does not escape. */
class WideTextTest {
    private static final String TOKEN = "proxmoxve:hardware/mapping/usb:Usb";
    private static final String LIST = "/cluster/mapping/usb";
    private static final String WIDE = "a – b";

    @RegisterExtension
    final Cluster cluster = Cluster.start();

    private final String ours = LifecycleSuite.unique();
    private final String theirs = LifecycleSuite.unique();

    private String inputs(String comment) {
        return "{name: '%s', comment: '%2$s', maps: [{node: 'spare', id: '046d:c52b', comment: '%2$s'}]}"
                .formatted(ours, comment);
    }

    private void addTheirs(String comment) {
        cluster.api.post(
                LIST, "{id: '%s', map: 'node=spare,id=046d:c52b', description: '%s'}".formatted(theirs, comment));
    }

    @Test
    void oursSettlesAndSparesTheOthers() {
        addTheirs("Büro");

        Managed mapping = cluster.plugin().create(TOKEN, inputs(WIDE));
        mapping.refresh();

        assertThat(mapping.preview(inputs(WIDE)).changes()).isEmpty();
        assertThat(cluster.plugin().importing(TOKEN, ours).output("comment").text())
                .isEqualTo(WIDE);
        cluster.api.assertHolds(LIST + "/" + theirs, "{description: 'Büro'}");
    }

    @Test
    void oursSettlesHoweverOftenOthersGarbleIt() {
        Managed mapping = cluster.plugin().create(TOKEN, inputs("Büro"));

        addTheirs(WIDE);
        cluster.api.put(LIST + "/" + theirs, "{map: 'node=spare,id=046d:c52b', description: '%s'}".formatted(WIDE));
        mapping.refresh();

        assertThat(cluster.api.get(LIST + "/" + ours).path("description").asText())
                .isEqualTo("BÃ\u0083Â¼ro");
        assertThat(mapping.preview(inputs("Büro")).changes()).isEmpty();
        assertThat(mapping.preview(inputs("Bäro")).changes()).isNotEmpty();
    }
}
