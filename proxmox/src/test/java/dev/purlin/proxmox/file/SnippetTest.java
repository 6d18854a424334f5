package dev.purlin.proxmox.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.proxmox.ProxmoxProvider;
import dev.purlin.proxmox.ssh.OpenSsh;
import dev.purlin.simulator.content.Contents;
import dev.purlin.testkit.Fill;
import dev.purlin.testkit.Managed;
import dev.purlin.testkit.Props;
import dev.purlin.testkit.Scenario;
import dev.purlin.testkit.Step;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** Snippets and backups, which go through a real OpenSSH server into the folder that the simulator lists. */
class SnippetTest extends FileSuite {
    private static final OpenSsh SSH = OpenSsh.start();

    private final String cloudInit =
            local("contentType: 'snippets', sourceRaw: {fileName: 'u.yaml', data: '#cloud-config\\n'}");

    private final String name = unique();
    private final Path snippets = SSH.directory(name + "/snippets");

    SnippetTest() {
        cluster.simulator().edit(Contents.class, contents -> contents.mount("local", snippets.getParent()));
        api.put("/storage/local", "{shared: 1}");
        SSH.environment().forEach(cluster::with);
    }

    @AfterAll
    static void stop() {
        SSH.close();
    }

    @Override
    protected String settings() {
        return "{ssh: " + SSH.settings() + "}";
    }

    private static String mode(Path file) {
        try {
            return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    protected Scenario scenario(String unique) {
        Path path = snippets.resolve(unique + " $x `y`.sh");
        String inputs = local(
                "contentType: 'snippets', fileMode: '0750', sourceRaw: {fileName: '%s', data: 'echo é'}",
                path.getFileName());
        return stored(new Scenario(UPLOAD, inputs))
                .storedAs(file -> {
                    assertThat(path).content(UTF_8).isEqualTo("echo é");
                    assertThat(mode(path)).isEqualTo("rwxr-x---");
                })
                .updating("{uploadMode: 'sftp', fileMode: '0600'}")
                .removing("fileMode")
                .replacing("{sourceRaw: {fileName: '%s.yaml', data: ''}}".formatted(unique))
                .drifting(file -> SSH.write(name + "/snippets/" + path.getFileName(), "edited by hand"))
                .unreadable("sourceRaw", "fileMode")
                .without("it is written over SSH", Scenario.Part.UNKNOWN_FIELD, Scenario.Part.FAILED_UPDATE)
                .clashing(raw(path, "theirs"), raw(path, "our text"));
    }

    @Test
    void everyFieldIsKept() throws IOException {
        Path source = Files.writeString(snippets.resolveSibling("source"), "abc");
        fill(new Fill(new ProxmoxProvider(), UPLOAD, this::start, UnaryOperator.identity()))
                .exclusive("sourceFile", "sourceRaw")
                .with("{contentType: 'snippets', fileMode: '0640', 'sourceFile.path': '" + source
                        + "', 'sourceRaw.resize': 200, timeoutUpload: 77,"
                        + " 'sourceFile.checksum': 'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad'}")
                .onWire(file -> {
                    Path written = snippets.resolve(file.output("fileName").text());
                    assertThat(mode(written)).isEqualTo("rw-r-----");
                    assertThat(written)
                            .content()
                            .isIn(
                                    "abc",
                                    "%-200s"
                                            .formatted(file.output("sourceRaw.data")
                                                    .text()));
                    return Props.json("{contentType: 'snippets'}");
                })
                .unsent("the file on the node shows them", "sourceFile", "sourceRaw", "fileMode")
                .unsent("they steer the upload", "overwrite", "timeoutUpload", "uploadMode")
                .verify();
    }

    @Test
    void editingTheContentKeepsTheIdKnown() {
        Managed file = start().create(UPLOAD, cloudInit);

        Step unknown = file.preview(cloudInit.replace("#cloud-config\\n", "$unknown"));
        Step edited = file.up(cloudInit.replace("\\n", "\\nhostname: a"));

        assertThat(List.of(unknown, edited)).allSatisfy(step -> {
            assertThat(step.op()).isEqualTo(Step.Op.UPDATE);
            assertThat(step.outputs().get("id").text()).isEqualTo("local:snippets/u.yaml");
            assertThat(step.outputs().get("fileName").text()).isEqualTo("u.yaml");
        });
        assertThat(snippets.resolve("u.yaml")).hasContent("#cloud-config\nhostname: a");
        assertThat(start().list(UPLOAD)).contains("pve1/local:snippets/u.yaml");
    }

    @Test
    void withATokenAloneThePreviewSaysWhatSshLacks() {
        assertThatThrownBy(() -> cluster.plugin().resource(UPLOAD).preview(cloudInit))
                .hasMessageContainingAll("the API cannot upload", "needs SSH", "ssh.username", "ssh.privateKey");
    }

    @Test
    void aNameCannotLeaveTheFolder() {
        assertThatThrownBy(() -> start().resource(UPLOAD).preview(cloudInit.replace("u.yaml", "../u.yaml")))
                .hasMessageContaining("must be a plain name");
    }

    @Test
    void aSnippetThatTheUserMayNotSeeIsNotGone() {
        Managed file = start().create(UPLOAD, cloudInit);

        assertThatThrownBy(file.in(cluster.pluginAllowed("Datastore.Audit"))::refresh)
                .hasMessageContaining("missing privileges");
    }

    @Test
    void aFileThatWasWrittenBeforeAFailureIsRecorded() {
        SSH.program("chmod", "echo not allowed >&2; exit 1");
        Managed file = start().resource(UPLOAD);
        String inputs = cloudInit.replace("contentType", "fileMode: '0700', contentType");

        assertThatThrownBy(() -> file.up(inputs)).hasMessageContaining("not allowed");
        assertThat(SSH.folder().resolve("bin/chmod").toFile().delete()).isTrue();

        assertThat(file.up(inputs).op()).isEqualTo(Step.Op.UPDATE);
        assertThat(mode(snippets.resolve("u.yaml"))).isEqualTo("rwx------");
    }

    @Test
    void aBackupGoesToTheDumpFolder() {
        Path dump = SSH.directory(name + "/dump");

        Managed file = start().create(
                        UPLOAD,
                        local("contentType: 'backup', sourceRaw: {fileName: 'vzdump-lxc-100-a.tar', data: 'x'}"));

        assertThat(file.id()).isEqualTo("local:backup/vzdump-lxc-100-a.tar");
        assertThat(dump.resolve("vzdump-lxc-100-a.tar")).hasContent("x");
    }

    private static String raw(Path path, String data) {
        return "{sourceRaw: {fileName: '%s', data: '%s'}}".formatted(path.getFileName(), data);
    }
}
