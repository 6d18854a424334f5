package dev.purlin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.purlin.kit.ProviderException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A project's {@code Pulumi.yaml}, which is written back in the encoding that it had. */
record ProjectFile(Path path, Charset charset, String text) {
    /** The nearest project at or above the folder, as Pulumi finds it. */
    static Optional<ProjectFile> find(Path folder) {
        return Stream.iterate(folder, Objects::nonNull, Path::getParent)
                .flatMap(parent -> Stream.of("Pulumi.yaml", "Pulumi.yml").map(parent::resolve))
                .filter(Files::isRegularFile)
                .findFirst()
                .map(ProjectFile::read);
    }

    private static ProjectFile read(Path path) {
        try {
            byte[] bytes = Files.readAllBytes(path);
            int mark = bytes.length < 2 ? 0 : (bytes[0] & 0xff) << 8 | (bytes[1] & 0xff);
            Charset charset =
                    mark == 0xfffe ? StandardCharsets.UTF_16LE : mark == 0xfeff ? StandardCharsets.UTF_16BE : UTF_8;
            return new ProjectFile(
                    path,
                    charset,
                    charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
        } catch (CharacterCodingException e) {
            throw new ProviderException(path + " is not UTF-8 text; save it as that", e);
        } catch (IOException e) {
            throw new ProviderException("cannot read " + path + ": " + e, e);
        }
    }

    Path folder() {
        return Objects.requireNonNull(path.getParent());
    }

    /** Replaces the file in one step, keeping its permissions and any link to it. */
    void write(String newText) throws IOException {
        Path real = path.toRealPath();
        Path draft = real.resolveSibling(real.getFileName() + ".purlin");
        Files.copy(real, draft, StandardCopyOption.COPY_ATTRIBUTES, StandardCopyOption.REPLACE_EXISTING);
        try {
            Files.writeString(draft, newText, charset);
            Files.move(draft, real, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
