package dev.purlin.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class DemoTest {
    @Test
    void showsADeploymentCaughtTyposAnAccessReviewARepairAndADestroy() throws Exception {
        var shown = new ByteArrayOutputStream();

        Demo.run(new PrintStream(shown, true, UTF_8));

        assertThat(shown.toString(UTF_8))
                .containsSubsequence(
                        "6 to create",
                        "[secret]",
                        "6 created",
                        "line 1",
                        "did you mean key_prefix?",
                        "subkeys[\"db/pool\"] was \"20\", is \"500\"",
                        "1 updated",
                        "\"500\" => \"20\"",
                        "shop/db/pool is 20",
                        "6 deleted",
                        "4 created",
                        "did you mean vmbr0?",
                        "is backed up as",
                        "pulumi import",
                        "2 unchanged",
                        "VM 200 is running")
                .contains(
                        "token `The shop's web servers` gains write on key_prefix `shop/`", "did you mean local-lvm?");
    }
}
