package dev.purlin.proxmox.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.simulator.content.Web;
import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Scenario;
import dev.purlin.testkit.Step;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DownloadedFileTest extends FileSuite {
    private static final String TOKEN = "proxmoxve:download/file:File";
    private static final String URL = "https://images.test/os.img";
    private static final String MADE_UP = "needs the simulator's made-up web";

    private final String plain = local("contentType: 'iso', url: '%s'", URL);
    private Optional<Site> site = Optional.empty();

    @AfterEach
    void closeSite() {
        site.ifPresent(Site::close);
    }

    /** The URL of a file that holds "abc", or that unpacks to it. */
    private String published(String name) {
        if (!cluster.isHost()) {
            String url = "https://images.test/" + name;
            web(web -> web.publish(url, "abc"));
            return url;
        }
        site = site.or(() -> Optional.of(Site.forNodes()));
        site.get().content = "abc";
        return site.get().url("/" + name);
    }

    private void web(Consumer<Web> change) {
        cluster.simulator().edit(Web.class, change);
    }

    @Override
    protected Scenario scenario(String name) {
        String longer = "https://images.test/longer.img";
        if (!cluster.isHost()) {
            web(web -> web.publish(longer, "abcdef"));
        }
        Scenario scenario = stored(new Scenario(
                        TOKEN,
                        local(
                                "contentType: 'iso', url: '%s', fileName: '%s x.img', uploadTimeout: 60",
                                published("os.img"), name)))
                .storedAs(file -> {
                    assertThat(file.id()).isEqualTo("local:iso/" + name + "_x.img");
                    assertThat(size(file.id())).isEqualTo(3);
                })
                .updating("{url: '%s'}".formatted(published("newer.img")))
                .removing("uploadTimeout")
                .replacing("{fileName: '%s.iso'}".formatted(name))
                .unreadable("url", "uploadTimeout")
                .clashing("{url: '%s'}".formatted(longer), "{url: 'https://images.test/third.img'}");
        return cluster.isHost()
                ? scenario.without(Scenario.Part.EDIT_THAT_STOPS, "the site serves one content")
                : scenario;
    }

    @Test
    void everyFieldArrives() throws NoSuchAlgorithmException {
        Fill fill = fill(TOKEN).with("{contentType: 'iso', url: 'https://images.test/{n}.gz', fileName: 'f{n}.iso'}");
        if (cluster.isHost()) {
            String sum = HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(Site.packed("abc")));
            fill.with(
                    "{url: '%s', decompressionAlgorithm: 'gz', checksum: '%s', checksumAlgorithm: 'sha256', uploadTimeout: 60}"
                            .formatted(published("os.gz"), sum));
        }
        fill.named(
                        "{contentType: 'content', fileName: 'filename', decompressionAlgorithm: 'compression', verify: 'verify-certificates'}")
                .unsent("they steer the provider", "overwrite", "overwriteUnmanaged", "uploadTimeout")
                .verify();
    }

    @Test
    void aNameFromTheUrlFollowsIt() {
        cluster.notOnHost(MADE_UP);
        Managed file = cluster.plugin().create(TOKEN, plain);

        assertThat(file.up(plain.replace("test/", "test/2/")).op()).isEqualTo(Step.Op.UPDATE);
        assertThat(file.up(
                                local(
                                        "contentType: 'iso', url: 'https://images.test/next.img.gz', decompressionAlgorithm: 'gz'"))
                        .op())
                .isEqualTo(Step.Op.REPLACE);

        assertThat(volumes(local)).containsExactly("local:iso/next.img");
        file.refresh();
        assertThat(file.output("outdated").isNull()).isTrue();
    }

    @Test
    void aNewSizeAtTheUrlIsFetchedOnlyWithOverwrite() {
        web(web -> web.publish(URL, "abc"));
        String pinned = plain.replace("url", "fileName: 'pinned.img', overwrite: false, url");
        Managed following = cluster.plugin().create(TOKEN, plain);
        Managed staying = cluster.plugin().create(TOKEN, pinned);
        web(web -> web.publish(URL, "longer"));

        following.refresh();
        staying.refresh();

        assertThat(staying.up(pinned).op()).isEqualTo(Step.Op.SAME);
        assertThat(following.up(plain).op()).isEqualTo(Step.Op.UPDATE);
        assertThat(size(following.id())).isEqualTo(6);
    }

    @Test
    void aDeadUrlCostsNoFile() {
        cluster.notOnHost(MADE_UP);
        Plugin plugin = cluster.plugin();
        Managed file = plugin.create(TOKEN, plain);
        web(web -> List.of(URL, URL + "?v=2").forEach(web::withdraw));

        assertThat(file.refresh()).isTrue();
        assertThatThrownBy(() -> file.up(plain.replace(URL, URL + "?v=2"))).hasMessageContaining("404");

        assertThat(plugin.warnings()).singleElement().asString().contains("cannot tell whether");
        assertThat(volumes(local)).containsExactly(file.id());
    }

    @Test
    void aFailedDownloadIsNotRecorded() {
        web(web -> web.publish(URL, "abc"));
        web(web -> web.distrust(URL));
        Managed file = cluster.plugin().resource(TOKEN);

        assertThatThrownBy(() -> file.up(plain)).hasMessageContaining("certificate verify failed");
        assertThatThrownBy(() ->
                        file.up(plain.replace("url", "verify: false, checksum: '00', checksumAlgorithm: 'md5', url")))
                .hasMessageContaining("checksum mismatch");
        assertThat(file.exists()).isFalse();
    }

    @Test
    void someoneElsesFileIsReplacedOnlyIfAllowed() {
        cluster.notOnHost(MADE_UP);
        overwrite("local:iso/os.img");
        Managed file = cluster.plugin().resource(TOKEN);

        assertThatThrownBy(() -> file.up(plain)).hasMessageContainingAll("overwriteUnmanaged", "pve1/local:iso/os.img");
        file.up(plain.replace("url", "overwriteUnmanaged: true, url"));
        assertThat(size(file.id())).isEqualTo(Web.MADE_UP_SIZE);
    }

    @Test
    void anImportedFileTakesItsUrlWithoutADownload() {
        cluster.notOnHost(MADE_UP);
        overwrite("local:iso/os.img");
        overwrite("local:vztmpl/alpine.tar");
        Plugin plugin = cluster.plugin();
        assertThat(plugin.list(TOKEN)).containsExactly("pve1/local:iso/os.img");

        plugin.importing(TOKEN, "pve1/local:iso/os.img").up(plain);

        assertThat(cluster.writes()).isEmpty();
        assertThatThrownBy(() -> plugin.importing(TOKEN, "local:iso/os.img")).hasMessageContaining("must look like");
    }
}
