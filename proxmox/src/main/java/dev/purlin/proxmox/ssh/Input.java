package dev.purlin.proxmox.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;

/** What a command or a file is fed with. */
public interface Input {
    Input NONE = out -> {};

    void writeTo(OutputStream out) throws IOException;

    static Input of(String text) {
        return out -> out.write(text.getBytes(UTF_8));
    }
}
