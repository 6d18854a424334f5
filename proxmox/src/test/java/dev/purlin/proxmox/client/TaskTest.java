package dev.purlin.proxmox.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.kit.Operation;
import dev.purlin.kit.http.Request;
import dev.purlin.kit.time.Clock;
import dev.purlin.proxmox.Cluster;
import dev.purlin.proxmox.client.ProxmoxException.Kind;
import dev.purlin.simulator.Simulator;
import dev.purlin.simulator.content.Web;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TaskTest {
    private static final String URL = "https://images.example/a.iso";
    private static final Params IMAGE =
            Params.of("content", "iso").set("filename", "a.iso").set("url", URL);
    private static final Duration AMPLE = Duration.ofMinutes(1);

    @RegisterExtension
    final Cluster cluster = new Cluster(Simulator.start());

    private final Endpoint storage = cluster.client().at("nodes/pve2/storage/local");
    private final List<String> shown = new CopyOnWriteArrayList<>();

    @BeforeEach
    void publish() {
        cluster.simulator().edit(Web.class, web -> web.publish(URL, "abc"));
    }

    @Test
    void warningsAreShownAndAreASuccess() {
        cluster.faults().warnInTask("download", "the mirror is slow");
        download(AMPLE);
        assertThat(shown).contains("WARNING fetching: the mirror is slow");
        assertThat(volumes()).containsExactly("local:iso/a.iso");
    }

    @Test
    void aLockTimeoutInATaskIsRetriedButNoOtherFailure() {
        cluster.faults()
                .failTask("download", "can't lock file '/var/lock/pve-manager/pve-storage-local' - got timeout");
        cluster.faults().failTask("download", "no space left on device");
        assertThatThrownBy(() -> download(AMPLE)).hasMessageStartingWith("fetching failed: no space left on device");
        assertThat(cluster.writes()).hasSize(2);
    }

    @Test
    void aSlowTaskHasAStatusLineAndATimeout() {
        cluster.faults().slowTask("download", AMPLE);
        assertThatThrownBy(() -> download(Duration.ofSeconds(1)))
                .hasMessageContainingAll("fetching timed out", "UPID:pve2:", "may still be running")
                .isInstanceOfSatisfying(
                        ProxmoxException.class, e -> assertThat(e.kind()).isEqualTo(Kind.UNCERTAIN));
        assertThat(shown).anyMatch(line -> line.startsWith("STATUS fetching"));
    }

    @Test
    void aFaultWhilePollingDoesNotStartTheTaskAgain() {
        cluster.faults().on("GET", ".*/tasks/.*").times(2).reply(596, "Connection timed out");
        download(AMPLE);
        assertThat(cluster.writes()).hasSize(1);
    }

    @Test
    void anUploadIsFollowedOnTheNodeThatTookIt() {
        String body = String.join(
                "\r\n",
                "--b",
                "Content-Disposition: form-data; name=\"content\"",
                "",
                "iso",
                "--b",
                "Content-Disposition: form-data; name=\"filename\"; filename=\"b.iso\"",
                "",
                "abc",
                "--b--",
                "");
        storage.at("upload")
                .upload(Request.Body.of("multipart/form-data; boundary=b", body.getBytes(UTF_8)))
                .await("copying", AMPLE);

        assertThat(cluster.requests("GET", "/nodes/pve1/tasks/.*")).isNotEmpty();
        assertThat(volumes()).containsExactly("local:iso/b.iso");
    }

    private void download(Duration timeout) {
        new Operation((level, message) -> shown.add(level + " " + message), Clock.REAL).run(() -> {
            storage.at("download-url").run("POST", IMAGE, "fetching", timeout);
            return true;
        });
    }

    private List<String> volumes() {
        return storage.at("content").get().findValuesAsText("volid");
    }
}
