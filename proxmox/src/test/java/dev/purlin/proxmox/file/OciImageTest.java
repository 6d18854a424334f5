package dev.purlin.proxmox.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.proxmox.Cluster;
import dev.purlin.simulator.Simulator;
import dev.purlin.simulator.content.Web;
import dev.purlin.testkit.Scenario;
import org.junit.jupiter.api.Test;

class OciImageTest extends FileSuite {
    private static final String TOKEN = "proxmoxve:oci/image:Image";

    OciImageTest() {
        cluster.notOnHost("needs an OCI registry that the node trusts");
    }

    @Override
    protected Scenario scenario(String name) {
        return stored(new Scenario(TOKEN, local("reference: 'registry.test/a/%s:1', uploadTimeout: 60", name)))
                .storedAs(image -> {
                    assertThat(image.id()).isEqualTo("local:vztmpl/" + name + "_1.tar");
                    assertThat(size(image.id())).isEqualTo(Web.MADE_UP_SIZE);
                })
                .updating("{reference: 'mirror.test/%s:1'}".formatted(name))
                .removing("uploadTimeout")
                .replacing("{reference: 'registry.test/a/%s:2'}".formatted(name))
                .unreadable("reference", "uploadTimeout")
                .without(
                        Scenario.Part.EDIT_THAT_STOPS,
                        "only the size shows an edit, and every simulated image has the same");
    }

    @Test
    void everyFieldArrives() {
        fill(TOKEN)
                .with("{reference: 'registry.test/app:{n}', fileName: 'f{n}.tar'}")
                .named("{fileName: 'filename'}")
                .sentAs("fileName", name -> name.replace(".tar", ""))
                .unsent("they steer the provider", "overwrite", "overwriteUnmanaged", "uploadTimeout")
                .verify();
    }

    @Test
    void namesTheVersionThatItNeeds() {
        try (var old = new Cluster(Simulator.startVersion8())) {
            assertThatThrownBy(() -> old.plugin().create(TOKEN, local("reference: 'app:1'")))
                    .hasMessageContaining("Proxmox VE 9.1");
        }
    }
}
