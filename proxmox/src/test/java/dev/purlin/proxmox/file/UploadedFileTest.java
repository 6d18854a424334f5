package dev.purlin.proxmox.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.kit.Operation;
import dev.purlin.proxmox.ProxmoxProvider;
import dev.purlin.simulator.Simulator;
import dev.purlin.simulator.content.Transfers;
import dev.purlin.simulator.core.Upload;
import dev.purlin.testkit.Launched;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Plugin;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import dev.purlin.testkit.Step;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UploadedFileTest extends FileSuite {
    private static final String SHA256_OF_ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

    @TempDir
    Path folder;

    private Upload uploaded(String node, String id) {
        return cluster.simulator()
                .inspect(Transfers.class, transfers -> transfers.uploaded(node, id))
                .orElseThrow();
    }

    private String content(Managed file) {
        return uploaded("pve1", file.id()).head();
    }

    @Override
    protected Scenario scenario(String name) {
        return stored(new Scenario(
                        UPLOAD,
                        local("timeoutUpload: 60, sourceRaw: {fileName: '%s.iso', data: 'é', resize: 4}", name)))
                .storedAs(file -> {
                    assertThat(file.id()).isEqualTo("local:iso/" + name + ".iso");
                    assertThat(size(file.id())).isEqualTo(4);
                    if (cluster.isHost()) {
                        // The API shows no file's content.
                        return;
                    }
                    assertThat(content(file).getBytes(StandardCharsets.ISO_8859_1))
                            .asString(UTF_8)
                            .isEqualTo("é  ");
                })
                .updating("{sourceRaw: {fileName: '%s.iso', data: 'other'}}".formatted(name))
                .removing("timeoutUpload")
                .replacing("{sourceRaw: {fileName: '%s.img', data: 'é'}}".formatted(name))
                .unreadable("sourceRaw", "timeoutUpload")
                .clashing(
                        "{sourceRaw: {fileName: '%s.iso', data: 'theirs'}}".formatted(name),
                        "{sourceRaw: {fileName: '%s.iso', data: 'ours'}}".formatted(name));
    }

    @ParameterizedTest
    @CsvSource({
        "a b.ISO, iso/a_b.ISO",
        "a.tar.zst, vztmpl/a.tar.zst",
        "a.raw, import/a.raw",
        "a\"; x.img, iso/a___x.img"
    })
    void theNameDecidesTheTypeAndTheId(String name, String stored) {
        needsLocalFor(stored.replaceFirst("/.*", ""));
        Managed file =
                cluster.plugin().create(UPLOAD, local("sourceRaw: {fileName: %s, data: 'x'}", Props.quote(name)));

        assertThat(file.id()).isEqualTo("local:" + stored).isIn(volumes(local));
    }

    @Test
    void badInputIsRefusedAtPreview() {
        Managed file = cluster.plugin().resource(UPLOAD);

        assertThatThrownBy(() -> file.preview(local("contentType: 'iso'")))
                .hasMessageContaining("sourceFile is missing");
        assertThatThrownBy(() -> file.preview(local("sourceFile: {path: 'a.txt'}")))
                .hasMessageContaining("contentType does not follow");
        assertThatThrownBy(() -> file.preview(local("contentType: 'iso', sourceFile: {path: 'a.qcow2'}")))
                .hasMessageContaining("must end in one of .iso, .img");
        assertThatThrownBy(() -> file.preview(local("sourceRaw: {fileName: 'a.iso', data: 'long', resize: 2}")))
                .hasMessageContaining("resize is less");
        assertThatThrownBy(() -> file.preview(local("fileMode: 'rwx', sourceFile: {path: 'a.iso'}")))
                .hasMessageContaining("in octal");
    }

    @Test
    void anExistingFileIsOverwrittenOnlyIfAllowed() {
        overwrite("local:iso/a.iso");
        Plugin plugin = cluster.plugin();
        Managed file = plugin.resource(UPLOAD);

        assertThatThrownBy(() -> file.up(local("overwrite: false, sourceRaw: {fileName: 'a.iso', data: 'x'}")))
                .hasMessageContaining("exists already");
        assertThat(file.exists()).isFalse();
        file.up(local("sourceRaw: {fileName: 'a.iso', data: 'x'}"));
        assertThat(plugin.warnings()).singleElement().asString().contains("overwriting the existing file");
    }

    @Test
    void anUpdateStopsAtAnOutsideChange() {
        Managed file = cluster.plugin().create(UPLOAD, local("sourceRaw: {fileName: 'a.iso', data: 'x'}"));
        overwrite(file.id());

        assertThatThrownBy(() -> file.up(local("sourceRaw: {fileName: 'a.iso', data: 'y'}")))
                .hasMessageContaining("changed outside Pulumi");
        assertThat(size(file.id())).isEqualTo(999);
    }

    @Test
    void anotherNodeMovesTheFileUnlessTheDatastoreIsShared() {
        cluster.notOnHost("needs two nodes that share a folder");
        api.post("/storage", "{storage: 'nas', type: 'dir', path: '/mnt/nas', shared: 1, content: 'iso'}");
        for (String datastore : List.of("local", "nas")) {
            String inputs =
                    "{nodeName: '%s', datastoreId: '" + datastore + "', sourceRaw: {fileName: 'a.iso', data: 'x'}}";
            Managed file = cluster.plugin().create(UPLOAD, inputs.formatted("pve1"));

            assertThat(file.up(inputs.formatted("pve2")).op()).isEqualTo(Step.Op.UPDATE);

            assertThat(volumes("/nodes/pve2/storage/" + datastore)).containsExactly(file.id());
        }
        assertThat(volumes(local)).isEmpty();
    }

    @Test
    void aLocalFileIsUploadedAgainOnlyIfItsContentChanged() throws IOException {
        Path source = Files.writeString(folder.resolve("disk.raw"), "abc");
        Files.setLastModifiedTime(source, FileTime.fromMillis(16_000));
        String inputs = local("sourceFile: {path: '%s', fileName: 'os.raw'}", source);
        Managed file = cluster.plugin().create(UPLOAD, inputs);
        assertThat(file.output("fileTag").text()).isEqualTo("10-3");
        assertThat(file.output("fileModificationDate").text()).isEqualTo("1970-01-01T00:00:16Z");

        Files.writeString(source, "abc");
        file.refresh();
        assertThat(file.up(inputs).op()).isEqualTo(Step.Op.SAME);
        Files.writeString(source, "abd");
        file.refresh();
        assertThat(file.up(inputs).op()).isEqualTo(Step.Op.UPDATE);
        assertThat(content(file)).isEqualTo("abd");
        Files.delete(source);
        file.refresh();
        assertThat(file.up(inputs).op()).isEqualTo(Step.Op.SAME);
    }

    @Test
    void aWrongChecksumUploadsNothing() throws IOException {
        Path source = Files.writeString(folder.resolve("a.iso"), "abd");
        String inputs = local("sourceFile: {path: '%s', checksum: '%s'}", source, SHA256_OF_ABC);
        Managed file = cluster.plugin().resource(UPLOAD);

        assertThatThrownBy(() -> file.up(inputs)).hasMessageContaining("nothing was uploaded");
        assertThat(file.exists()).isFalse();
        Files.writeString(source, "abc");
        file.up(inputs);
        assertThat(uploaded("pve1", file.id()).checksum()).isEqualTo(SHA256_OF_ABC);
    }

    @Test
    void followsAUrlAndItsChanges() throws IOException {
        try (var site = new Site()) {
            String inputs = local(
                    "sourceFile: {path: '%s'}",
                    site.url("/moved/my%20os.iso?v=1").replace("//", "//ann:pw@"));
            Managed file = cluster.plugin("{tmpDir: '" + folder + "'}").create(UPLOAD, inputs);
            assertThat(file.id()).isEqualTo("local:iso/my_os.iso");
            assertThat(file.output("fileModificationDate").text()).isEqualTo("2026-01-01T10:00:00Z");

            file.refresh();
            assertThat(file.up(inputs).op()).isEqualTo(Step.Op.SAME);
            site.content = "fresh";
            file.refresh();
            file.up(inputs);
            assertThat(content(file)).isEqualTo("fresh");

            assertThatThrownBy(() -> file.up(local("sourceFile: {path: '%s'}", site.url("/missing/my_os.iso"))))
                    .hasMessageContaining("answered 404");
            assertThat(content(file)).isEqualTo("fresh");
            assertThat(site.logins).containsOnly("Basic YW5uOnB3");
            assertThat(folder).isEmptyDirectory();
        }
    }

    /** The simulator is the nearest server with a self-signed certificate; without a ticket it answers 401. */
    @Test
    void aUrlsCertificateIsCheckedUnlessInsecure() {
        String url = cluster.simulator().endpoint() + "api2/json/version";
        Managed file = cluster.with("SSL_CERT_FILE", "")
                .with("SSL_CERT_DIR", "")
                .plugin("{insecure: true}")
                .resource(UPLOAD);

        assertThatThrownBy(() -> file.up(local("sourceFile: {path: '%s', fileName: 'a.iso'}", url)))
                .hasMessageContaining("sourceFile.insecure");
        assertThatThrownBy(() -> file.up(
                        local("sourceFile: {path: '%s', fileName: 'a.iso', insecure: true, minTls: '1.2'}", url)))
                .hasMessageContaining("answered 401");
    }

    @Test
    void aFileThatTheListHidesIsNotGone() {
        cluster.notOnHost("would change the storage local");
        Managed file = cluster.plugin().create(UPLOAD, local("sourceRaw: {fileName: 'a.iso', data: 'x'}"));
        api.put("/storage/local", "{content: 'backup'}");

        assertThat(file.refresh()).isTrue();
        assertThat(file.output("fileSize").text()).isEqualTo("1");
        assertThat(file.output("outdated").isNull()).isTrue();
        assertThatThrownBy(() -> cluster.plugin().create(UPLOAD, local("sourceRaw: {fileName: 'b.iso', data: 'x'}")))
                .hasMessageContaining("takes only backup");
    }

    /** {@code -Dpurlin.upload=2048 -Dpurlin.heap=256} sets other sizes, in MiB. */
    @Test
    void aFileLargerThanTheHeapIsStreamedWithProgress() throws IOException {
        long mebibytes = Long.getLong("purlin.upload", 40);
        Path source = folder.resolve("large.iso");
        try (var sparse = new RandomAccessFile(source.toFile(), "rw")) {
            sparse.setLength(mebibytes << 20);
        }
        Path launcher = Files.writeString(folder.resolve("plugin"), """
                #!/bin/sh
                exec '%s/bin/java' -Xmx%dm -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp '%s' %s "$@"
                """.formatted(
                        System.getProperty("java.home"),
                        Integer.getInteger("purlin.heap", 32),
                        System.getProperty("java.class.path"),
                        ProxmoxProvider.class.getName()));
        assertThat(launcher.toFile().setExecutable(true)).isTrue();

        try (Launched launched = Launched.start(launcher, Map.of())) {
            Plugin plugin = launched.plugin()
                    .configure("{endpoint: '%s', apiToken: '%s', insecure: true}"
                            .formatted(cluster.simulator().endpoint(), Simulator.API_TOKEN));
            Managed file = plugin.create(UPLOAD, local("sourceFile: {path: '%s'}", source));

            assertThat(size(file.id())).isEqualTo(mebibytes << 20);
            assertThat(plugin.logged(Operation.Level.STATUS))
                    .contains("uploading large.iso: 32 of " + mebibytes + " MiB");
        }
    }
}
