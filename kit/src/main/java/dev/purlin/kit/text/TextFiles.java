package dev.purlin.kit.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.purlin.kit.ProviderException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.XmlStreamReader;

/** Reads the small files that settings name, as editors on any system save them. */
public final class TextFiles {
    private static final int LARGEST = 16 << 20;

    private TextFiles() {}

    /** Text that a program read from a file, without the byte-order mark that some editors put first. */
    public static String withoutMark(String text) {
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    /** The text without a byte-order mark. {@code source} is the setting that a failure names. */
    public static String read(String file, String source) {
        try (InputStream in = Files.newInputStream(Path.of(file))) {
            byte[] bytes = in.readNBytes(LARGEST + 1);
            if (bytes.length > LARGEST) {
                throw new ProviderException(source + " names " + file + ", which is larger than 16 MiB");
            }
            // For all its name, this reads any text: by its byte-order mark, and otherwise as UTF-8.
            return IOUtils.toString(XmlStreamReader.builder()
                    .setByteArray(bytes)
                    .setCharset(UTF_8)
                    .get());
        } catch (IOException | InvalidPathException e) {
            if (file.contains("-----BEGIN")) {
                throw new ProviderException(source + " must name a file, but holds PEM text itself", e);
            }
            String why = e instanceof NoSuchFileException
                    ? "there is no such file"
                    : e instanceof AccessDeniedException ? "permission denied" : String.valueOf(e.getMessage());
            throw new ProviderException("cannot read " + file + ", which " + source + " names: " + why, e);
        }
    }
}
