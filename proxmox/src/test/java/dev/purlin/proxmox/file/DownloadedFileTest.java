package dev.purlin.proxmox.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.simulator.content.Web;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Scenario;
import dev.purlin.testkit.Step;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class DownloadedFileTest extends FileSuite {
    private static final String TOKEN = "proxmoxve:download/file:File";
    private static final String URL = "https://images.test/os.img";
    private static final String PLAIN = local("contentType: 'iso', url: '%s'", URL);

    private void web(Consumer<Web> change) {
        cluster.simulator().edit(Web.class, change);
    }

    @Override
    protected Scenario scenario(String name) {
        web(web -> web.publish(URL, "abc"));
        return stored(new Scenario(
                        TOKEN,
                        local("contentType: 'iso', url: '%s', fileName: '%s x.img', uploadTimeout: 60", URL, name)))
                .storedAs(file -> {
                    assertThat(file.id()).isEqualTo("local:iso/" + name + "_x.img");
                    assertThat(size(file.id())).isEqualTo(3);
                })
                .updating("{url: 'https://images.test/newer.img'}")
                .removing("uploadTimeout")
                .replacing("{fileName: '%s.iso'}".formatted(name))
                .unreadable("url", "uploadTimeout");
    }

    @Test
    void everyFieldArrives() {
        fill(TOKEN)
                .with("{contentType: 'iso', url: 'https://images.test/{n}.gz', fileName: 'f{n}.iso'}")
                .named(
                        "{contentType: 'content', fileName: 'filename', decompressionAlgorithm: 'compression', verify: 'verify-certificates'}")
                .unsent("they steer the provider", "overwrite", "overwriteUnmanaged", "uploadTimeout")
                .verify();
    }

    @Test
    void aNameFromTheUrlFollowsIt() {
        Managed file = cluster.plugin().create(TOKEN, PLAIN);

        assertThat(file.up(PLAIN.replace("test/", "test/2/")).op()).isEqualTo(Step.Op.UPDATE);
        assertThat(file.up(
                                local(
                                        "contentType: 'iso', url: 'https://images.test/next.img.gz', decompressionAlgorithm: 'gz'"))
                        .op())
                .isEqualTo(Step.Op.REPLACE);

        assertThat(volumes(LOCAL)).containsExactly("local:iso/next.img");
        file.refresh();
        assertThat(file.output("outdated").isNull()).isTrue();
    }

    @Test
    void aNewSizeAtTheUrlIsFetchedOnlyWithOverwrite() {
        web(web -> web.publish(URL, "abc"));
        String pinned = PLAIN.replace("url", "fileName: 'pinned.img', overwrite: false, url");
        Managed following = cluster.plugin().create(TOKEN, PLAIN);
        Managed staying = cluster.plugin().create(TOKEN, pinned);
        web(web -> web.publish(URL, "longer"));

        following.refresh();
        staying.refresh();

        assertThat(staying.up(pinned).op()).isEqualTo(Step.Op.SAME);
        assertThat(following.up(PLAIN).op()).isEqualTo(Step.Op.UPDATE);
        assertThat(size(following.id())).isEqualTo(6);
    }

    @Test
    void aDeadUrlCostsNoFile() {
        Plugin plugin = cluster.plugin();
        Managed file = plugin.create(TOKEN, PLAIN);
        web(web -> List.of(URL, URL + "?v=2").forEach(web::withdraw));

        assertThat(file.refresh()).isTrue();
        assertThatThrownBy(() -> file.up(PLAIN.replace(URL, URL + "?v=2"))).hasMessageContaining("404");

        assertThat(plugin.warnings()).singleElement().asString().contains("cannot tell whether");
        assertThat(volumes(LOCAL)).containsExactly(file.id());
    }

    @Test
    void aFailedDownloadIsNotRecorded() {
        web(web -> web.publish(URL, "abc"));
        web(web -> web.distrust(URL));
        Managed file = cluster.plugin().resource(TOKEN);

        assertThatThrownBy(() -> file.up(PLAIN)).hasMessageContaining("certificate verify failed");
        assertThatThrownBy(() ->
                        file.up(PLAIN.replace("url", "verify: false, checksum: '00', checksumAlgorithm: 'md5', url")))
                .hasMessageContaining("checksum mismatch");
        assertThat(file.exists()).isFalse();
    }

    @Test
    void someoneElsesFileIsReplacedOnlyIfAllowed() {
        overwrite("local:iso/os.img");
        Managed file = cluster.plugin().resource(TOKEN);

        assertThatThrownBy(() -> file.up(PLAIN)).hasMessageContainingAll("overwriteUnmanaged", "pve1/local:iso/os.img");
        file.up(PLAIN.replace("url", "overwriteUnmanaged: true, url"));
        assertThat(size(file.id())).isEqualTo(Web.MADE_UP_SIZE);
    }

    @Test
    void anImportedFileTakesItsUrlWithoutADownload() {
        overwrite("local:iso/os.img");
        overwrite("local:vztmpl/alpine.tar");
        Plugin plugin = cluster.plugin();
        assertThat(plugin.list(TOKEN)).containsExactly("pve1/local:iso/os.img");

        plugin.importing(TOKEN, "pve1/local:iso/os.img").up(PLAIN);

        assertThat(cluster.writes()).isEmpty();
        assertThatThrownBy(() -> plugin.importing(TOKEN, "local:iso/os.img")).hasMessageContaining("must look like");
    }
}
