package dev.purlin.proxmox.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.purlin.kit.http.Request;
import dev.purlin.proxmox.ssh.Input;
import java.io.IOException;
import java.io.OutputStream;
import java.util.UUID;

/** An upload's body, with its parts in the order that Proxmox demands. */
final class Multipart implements Request.Body {
    private final String boundary = UUID.randomUUID().toString();
    private final byte[] head;
    private final byte[] tail = ("\r\n--" + boundary + "--\r\n").getBytes(UTF_8);
    private final long size;
    private final Input content;

    Multipart(Place place, long size, Input content) {
        this.head = """
                --%1$s
                Content-Disposition: form-data; name="content"

                %2$s
                --%1$s
                Content-Disposition: form-data; name="filename"; filename="%3$s"
                Content-Type: application/octet-stream

                """.formatted(boundary, place.content(), FileName.stored(place.name()))
                .replace("\n", "\r\n")
                .getBytes(UTF_8);
        this.size = size;
        this.content = content;
    }

    @Override
    public String contentType() {
        return "multipart/form-data; boundary=" + boundary;
    }

    @Override
    public long length() {
        return head.length + size + tail.length;
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
        out.write(head);
        content.writeTo(out);
        out.write(tail);
    }
}
