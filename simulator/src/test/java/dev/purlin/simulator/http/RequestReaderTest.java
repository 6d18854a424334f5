package dev.purlin.simulator.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.purlin.simulator.core.Digest;
import dev.purlin.simulator.core.Upload;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URLEncoder;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class RequestReaderTest {
    private static final String FILE = "filename\"; filename=\"a.iso";

    @Property(seed = "1", tries = 200)
    void anEncodedValueArrivesUnchanged(@ForAll String text) {
        String encodable = new String(text.getBytes(UTF_8), UTF_8);
        assertThat(Form.parse("key=" + URLEncoder.encode(text, UTF_8))
                        .get("key")
                        .asText())
                .isEqualTo(encodable);
    }

    @Property(seed = "1", tries = 40)
    void anUploadEndsAtItsBoundaryWhereverBlocksEnd(@ForAll("contents") String content) throws IOException {
        Request request = upload(part("content", "iso") + part("checksum-algorithm", "sha1") + part(FILE, content));
        assertThat(request.parameters())
                .hasToString("{\"content\":\"iso\",\"checksum-algorithm\":\"sha1\",\"filename\":\"a.iso\"}");
        assertThat(request.upload())
                .isEqualTo(new Upload(
                        "a.iso",
                        content.length(),
                        Digest.of(content),
                        content.substring(0, Math.min(content.length(), 65_536))));
    }

    @Provide
    Arbitrary<String> contents() {
        return Arbitraries.integers()
                .between(65_515, 65_540)
                .map(size -> "\r\n--edg".repeat(10_000).substring(0, size));
    }

    @Test
    void partsComeInOneOrder() {
        assertThatThrownBy(() -> upload(part("checksum", "0") + part("content", "iso") + part(FILE, "x")))
                .hasMessage("500 unexpected part 'content'");
        assertThatThrownBy(() -> upload(part(FILE, "x") + part("content", "iso")))
                .hasMessage("500 the file must be the last part");
    }

    private static String part(String name, String content) {
        return "--edge\r\nContent-Disposition: form-data; name=\"" + name + "\"\r\nContent-Type: text/plain\r\n\r\n"
                + content + "\r\n";
    }

    private static Request upload(String parts) throws IOException {
        String body = parts + "--edge--\r\n";
        String head = "POST /upload HTTP/1.1\r\nContent-Type: multipart/form-data; boundary=edge\r\nContent-Length: "
                + body.length();
        return new RequestReader(new ByteArrayInputStream((head + "\r\n\r\n" + body).getBytes(UTF_8))).read();
    }
}
