package dev.purlin.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the configuration files make of text. */
class TextTest extends WireSuite {
    private static final String USB = "/cluster/mapping/usb";
    private static final String JOB = "id=lab&schedule=daily&all=1&storage=local";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /pools | poolid=lab | comment | ' a – b ' | a – b
            /access/groups | groupid=lab | comment | 0 | ''
            /cluster/backup | id=lab&schedule=daily&all=1 | comment | 'a – b ' | a – b
            /cluster/backup | id=lab&schedule=daily&all=1&storage=local | notes-template | 'Büro ' | Büro
            /cluster/backup | id=lab&schedule=daily&all=1&storage=local | notes-template | Ÿ | Å¸
            /cluster/firewall/aliases | name=lab&cidr=::1 | comment | ' a # – b ' | a # – b
            /cluster/firewall/aliases | name=lab&cidr=::1 | comment | voilà | voil\uFFFD
            """)
    void readsBack(String path, String form, String key, String sent, String read) {
        root.send("POST", path, form + "&" + key + "=" + encode(sent)).data();

        assertThat(root.get(path + "/lab").data().path(key).asText()).isEqualTo(read);
    }

    @Test
    void oneWideCharacterGarblesTheWholeFileEachTimeItIsWritten() {
        map("office", "Büro");
        assertThat(description("office")).isEqualTo("Büro");

        map("wide", "Ÿ");
        map("plain", "é");
        assertThat(Stream.of("office", "wide", "plain").map(this::description)).containsExactly("BÃ¼ro", "Å¸", "é");

        map("again", "Ÿ");
        assertThat(description("office")).isEqualTo("BÃ\u0083Â¼ro");
    }

    @Test
    void aCommentThatEscapingMakesTooLongIsLost() {
        root.send("POST", "/cluster/backup", JOB + "&comment=" + encode("語".repeat(56)))
                .data();
        assertThat(root.get("/cluster/backup/lab").data().has("comment")).isTrue();

        root.send("PUT", "/cluster/backup/lab", "comment=" + encode("語".repeat(57)))
                .data();
        assertThat(root.get("/cluster/backup/lab").data().has("comment")).isFalse();
    }

    @Test
    void aPathIsReadAsLatin1() {
        root.send("POST", "/access/users", "userid=" + encode("ü@pve")).data();

        assertThat(root.get("/access/users/%C3%BC@pve").json().path("message").asText())
                .isEqualTo("no such user ('Ã¼@pve')\n");
        assertThat(root.get("/access/users/%FC@pve").status()).isEqualTo("200 OK");
    }

    @Test
    void anErrorWithAWideCharacterNeverArrives() {
        assertThat(root.send("PUT", "/access/acl", "path=/&roles=PVEAuditor&users=" + encode("a–b@pve"))
                        .status())
                .isEqualTo("596 Broken pipe");
    }

    private void map(String id, String description) {
        simulator.call("POST", USB, Map.of("id", id, "map", "node=pve1,id=1234:5678", "description", description));
    }

    private String description(String id) {
        return simulator.get(USB + "/" + id).path("description").asText();
    }
}
