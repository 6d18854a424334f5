package dev.purlin.proxmox.node;

import dev.purlin.kit.format.Format;
import dev.purlin.kit.http.Pem;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemWriter;

/** PEM text, in which only the content of the blocks counts. */
public final class PemText implements Format {
    @Override
    public String canonical(String text) {
        return blocks(text);
    }

    /** The blocks alone, as Proxmox wants them: no remarks, no indentation, no curve parameters. */
    static String blocks(String text) {
        var out = new StringWriter();
        try (var writer = new PemWriter(out)) {
            for (PemObject block : Pem.blocks(text)) {
                if (!block.getType().equals("EC PARAMETERS")) {
                    writer.writeObject(block);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toString();
    }
}
