package dev.purlin.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HttpTest extends WireSuite {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "/version",
                "/nodes",
                "/nodes/pve2/status",
                "/nodes/pve3/certificates/info",
                "/cluster/status",
                "/cluster/resources",
                "/cluster/nextid",
                "/access/permissions",
                HOSTS
            })
    void answersAsDescribed(String path) {
        assertThat(root.get(path).data().toString()).hasSizeGreaterThan(4);
    }

    @Test
    void putsTheErrorInTheStatusLine() {
        Wire.Reply reply = root.send("POST", HOSTS, "data=&digest=stale");
        assertThat(reply.status())
                .isEqualTo("500 detected modified configuration - file changed by other user? Try again.");
        assertThat(reply.json().get("message").asText()).endsWith("Try again.\n");
        assertThat(root.get("/nowhere").status()).isEqualTo("501 Method 'GET /nowhere' not implemented");
        assertThat(root.get("/nodes/pve9/hosts").status()).startsWith("500 hostname lookup 'pve9' failed");
    }

    @Test
    void version8HasNoMessage() {
        try (Simulator old = Simulator.startVersion8()) {
            Wire wire = Wire.withToken(old, Simulator.API_TOKEN);
            assertThat(wire.get("/version").data().get("version").asText()).startsWith("8.");
            assertThat(wire.get("/nowhere").body()).isEqualTo("{\"data\":null}");
        }
    }

    @Test
    void namesEachBadParameter() {
        Wire.Reply reply = root.send("POST", HOSTS, "force=1");
        assertThat(reply.status()).isEqualTo("400 Parameter verification failed.");
        assertThat(reply.json().at("/errors/data").asText()).isEqualTo("property is missing and it is not optional");
        assertThat(reply.json().at("/errors/force").asText()).startsWith("property is not defined in schema");
    }

    @Test
    void refusesBodiesThatPveproxyRefuses() {
        assertThat(root.raw(
                                "POST /api2/json/access/ticket HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n0\r\n\r\n")
                        .status())
                .isEqualTo("501 chunked transfer encoding not supported");
        assertThat(root.send("DELETE", HOSTS, "a=b").status()).isEqualTo("501 Unexpected content for method 'DELETE'");
        assertThat(root.send("POST", HOSTS, "data=" + "#".repeat(512 * 1024)).status())
                .isEqualTo("501 for data too large");
        assertThat(root.with("Content-Type: text/xml")
                        .send("POST", HOSTS, "<a/>")
                        .status())
                .startsWith("506");
        assertThat(root.with("X-Padding: " + "x".repeat(8192)).get("/version").status())
                .endsWith("http header too large");
    }

    @Test
    void readsFormsAsPveproxyDoes() {
        root.send("POST", HOSTS, "data=%23+caf%C3%A9=cut").data();
        assertThat(hosts()).isEqualTo("# café");
        root.send("POST", HOSTS + "?data=%23query", "data=%23body").data();
        assertThat(hosts()).isEqualTo("#query");
        root.with("Content-Type: application/json")
                .send("POST", HOSTS, "{\"data\":\"#a;b=c\"}")
                .data();
        assertThat(hosts()).isEqualTo("#a;b=c");
        assertThat(root.send("POST", HOSTS, "data=%23a;b").json().get("errors").has("b"))
                .isTrue();
        assertThat(root.send("POST", HOSTS, "data=a&data=b").body()).contains("got ARRAY");
    }

    @Test
    void keepsAConnectionUntilAnError() {
        String request = "GET /api2/json/%s HTTP/1.1\r\n" + root.headers() + "\r\n";
        String replies = root.raw(Stream.of("version", "nowhere", "version")
                        .map(request::formatted)
                        .collect(Collectors.joining()))
                .raw();
        assertThat(replies).containsOnlyOnce("200 OK").contains("501 Method");
    }

    @Test
    void compressesLongReplies() {
        Wire gzip = root.with("Accept-Encoding: gzip");
        assertThat(gzip.get("/cluster/resources").raw()).contains("Content-Encoding: gzip");
        assertThat(gzip.get("/version").raw()).doesNotContain("Content-Encoding");
    }
}
