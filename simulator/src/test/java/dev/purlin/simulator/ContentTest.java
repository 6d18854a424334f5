package dev.purlin.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.simulator.content.Contents;
import dev.purlin.simulator.content.Web;
import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContentTest extends WireSuite {
    private static final String LOCAL = "/nodes/pve2/storage/local";
    private static final String URL = "https://images.test/a.iso";
    private static final String MD5_OF_ABC = "900150983cd24fb0d6963f7d28e17f72";

    private List<String> volumes(String storage) {
        return root.get(storage + "/content").data().findValuesAsText("volid");
    }

    private void download(String... more) {
        var parameters = new HashMap<>(Map.of("content", "iso", "filename", "a.iso", "url", URL));
        for (int i = 0; i < more.length; i += 2) {
            parameters.put(more[i], more[i + 1]);
        }
        simulator.call("POST", LOCAL + "/download-url", parameters);
    }

    @Test
    void anUploadIsRenamedAndCopiedByATaskOnTheNodeThatTookIt() {
        String body = """
                --b
                Content-Disposition: form-data; name="content"

                iso
                --b
                Content-Disposition: form-data; name="filename"; filename="x/my disk.iso"

                abc
                --b--
                """.replace("\n", "\r\n");

        String task = root.with("Content-Type: multipart/form-data; boundary=b")
                .send("POST", LOCAL + "/upload", body)
                .data()
                .asText();
        Tools.await("the copy", () -> !volumes(LOCAL).isEmpty());

        assertThat(task).startsWith("UPID:pve1:").contains(":imgcopy:");
        assertThat(volumes(LOCAL)).containsExactly("local:iso/my_disk.iso");
        assertThat(volumes("/nodes/pve1/storage/local")).isEmpty();
        assertThat(root.get(LOCAL + "/content/iso/my_disk.iso")
                        .data()
                        .get("path")
                        .asText())
                .isEqualTo("/var/lib/vz/template/iso/my_disk.iso");
        assertThat(root.get(LOCAL + "/status").data().get("used").asInt()).isEqualTo(3);
    }

    @Test
    void aDownloadChecksItsSumAndKeepsWhatIsThere() {
        simulator.edit(Web.class, web -> web.publish(URL, "abc"));

        assertThatThrownBy(() -> download("checksum", "00", "checksum-algorithm", "md5"))
                .hasMessageContaining("checksum mismatch");
        assertThatThrownBy(() -> download("filename", "a.txt")).hasMessageContaining("wrong file extension");
        assertThat(volumes(LOCAL)).isEmpty();
        download();
        assertThatThrownBy(this::download).hasMessageContaining("refusing to override existing file");
        download("checksum", MD5_OF_ABC, "checksum-algorithm", "md5");
        assertThat(root.get("/nodes/pve2/query-url-metadata?url=" + URL)
                        .data()
                        .get("size")
                        .asInt())
                .isEqualTo(3);
    }

    @Test
    void aPulledImageIsNamedAfterItsReference() {
        simulator.call("POST", LOCAL + "/oci-registry-pull", Map.of("reference", "registry.test/library/alpine:3"));

        assertThat(volumes(LOCAL)).containsExactly("local:vztmpl/alpine_3.tar");
    }

    @Test
    void theSnippetsOfAMountedStorageAreTheFilesInItsFolder(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                Files.createDirectory(folder.resolve("snippets")).resolve("u.yaml"), "x");
        simulator.edit(Contents.class, contents -> contents.mount("local", folder));

        assertThat(volumes(LOCAL)).containsExactly("local:snippets/u.yaml");
        simulator.call("DELETE", LOCAL + "/content/local:snippets/u.yaml", Map.of());
        assertThat(file).doesNotExist();
    }

    @Test
    void storagesAreFilteredByContentAndTarget() {
        assertThat(root.get("/nodes/pve1/storage?content=images").data().findValuesAsText("storage"))
                .containsExactly("local-lvm");
        assertThat(root.get("/nodes/pve1/storage?target=pve2").data()).isEmpty();
        assertThat(root.get("/nodes/pve1/storage?storage=none").status()).startsWith("400");
    }
}
