package dev.purlin.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.purlin.simulator.core.Json;
import dev.purlin.simulator.http.Certificates;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeTest extends WireSuite {
    private static final String CONFIG = "/nodes/pve1/config";
    private static final String CUSTOM = "/nodes/pve1/certificates/custom";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            192.0.2.5 db # primary | Invalid Hostname '#'
            " 192.0.2.5 db" | Invalid IP ''
            192.0.2.5 my_db | Invalid Hostname 'my_db'
            fe80::1%eth0 db | Invalid IP 'fe80::1%eth0'
            192.0.2.256 db | Invalid IP '192.0.2.256'
            """)
    void aHostsFileEditedByHandMayBeReadableAndYetRefused(String line, String fault) {
        simulator.writeHosts("pve1", line);
        assertThat(root.get(HOSTS).data().get("data").asText()).isEqualTo(line);
        assertThat(root.send("POST", HOSTS, "data=" + encode(line))
                        .json()
                        .at("/errors/data")
                        .asText())
                .isEqualTo(fault);
    }

    @Test
    void hostsAreWrittenByteForByteOnOneNode() {
        String content = "192.0.2.5\r\n::ffff:192.0.2.6\t-a..b\n  # note";
        root.send(
                        "POST",
                        HOSTS,
                        "data=" + encode(content) + "&digest="
                                + root.get(HOSTS).data().get("digest").asText())
                .data();
        assertThat(hosts()).isEqualTo(content);
        assertThat(root.get("/nodes/pve2/hosts").body()).contains("192.0.2.12 pve2");
        root.send("POST", HOSTS, "data=&digest=0").data();
        assertThat(root.get(HOSTS).data().get("digest").asText()).isEqualTo("da39a3ee5e6b4b0d3255bfef95601890afd80709");
    }

    @Test
    void nameServersCloseRanks() {
        root.send("PUT", "/nodes/pve1/dns", "search=lab&dns2=192.0.2.2&dns3=192.0.2.2")
                .data();
        assertThat(root.get("/nodes/pve1/dns").data()).hasToString("{\"dns1\":\"192.0.2.2\",\"search\":\"lab\"}");
    }

    @Test
    void localTimeFollowsTheZone() {
        assertThat(root.send("PUT", "/nodes/pve1/time", "timezone=Mars").body()).contains("No such timezone");
        root.send("PUT", "/nodes/pve1/time", "timezone=Asia/Tokyo").data();
        JsonNode time = root.get("/nodes/pve1/time").data();
        assertThat(time.get("localtime").asLong() - time.get("time").asLong()).isEqualTo(9 * 3600);
    }

    @Test
    void theConfigMergesUnderItsDigest() {
        assertThat(root.get(CONFIG).data()).isEmpty();
        root.send("PUT", CONFIG, "description=rack+4&acmedomain0=a.example.com").data();
        assertThat(root.send("PUT", CONFIG, "description=x&digest=stale").status())
                .contains("modified configuration");
        assertThat(root.send("PUT", CONFIG, "acmedomain1=a.example.com").status())
                .contains("duplicate domain");
        assertThat(root.send("PUT", CONFIG, "acmedomain6=b.example.com").status())
                .startsWith("400");
        root.send("PUT", CONFIG, "delete=acmedomain0").data();
        JsonNode config = root.get(CONFIG).data();
        assertThat(Json.keys(config)).containsExactly("description", "digest");
        assertThat(config.get("description").asText()).isEqualTo("rack 4\n");
    }

    @Test
    void aCustomCertificateNeedsItsKeyAndForceToReplaceOne() {
        String certificate =
                "certificates=" + encode(Certificates.issue(List.of("pve1.example.com"), Duration.ofDays(9)));
        assertThat(root.send("POST", CUSTOM, certificate).body()).contains("without (existing) key");
        assertThat(root.send("POST", CUSTOM, certificate + "&key=" + encode(Certificates.SERVER))
                        .status())
                .contains("key does not match");
        JsonNode info = root.send("POST", CUSTOM, certificate + "&key=" + encode(Certificates.keyPem()))
                .data();
        assertThat(info.get("subject").asText()).isEqualTo("/CN=pve1.example.com");
        assertThat(root.send("POST", CUSTOM, certificate).status()).contains("force flag is not set");
        root.send("POST", CUSTOM, certificate + "&force=1").data();
        assertThat(root.get("/nodes/pve1/certificates/info").data()).hasSize(3).contains(info);
        root.send("DELETE", CUSTOM, "").data();
        assertThat(root.get("/nodes/pve1/certificates/info").data()).hasSize(2);
    }
}
