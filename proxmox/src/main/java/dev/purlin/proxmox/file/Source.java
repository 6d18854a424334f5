package dev.purlin.proxmox.file;

import dev.purlin.kit.Operation;
import dev.purlin.kit.ProviderException;
import dev.purlin.proxmox.client.Proxmox;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.Optional;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/**
 * Content that is ready to be uploaded, any number of times. A URL is first saved to a temporary file, because Proxmox
 * wants the length in advance and a bad download must not overwrite a good file.
 */
final class Source implements AutoCloseable {
    private final Optional<Path> path;
    private final byte[] raw;
    private final Version version;
    private final boolean temporary;

    private Source(Optional<Path> path, byte[] raw, Version version, boolean temporary) {
        this.path = path;
        this.raw = raw;
        this.version = version;
        this.temporary = temporary;
    }

    static Source open(Proxmox proxmox, UploadedFile file, Progress progress) {
        if (file.sourceRaw().isPresent()) {
            byte[] bytes = file.sourceRaw().get().bytes();
            return new Source(Optional.empty(), bytes, new Version("", "", bytes.length, ""), false);
        }
        UploadedFile.SourceFile source = file.sourceFile().orElseThrow();
        try {
            return source.isUrl() ? fetched(proxmox, source, progress) : local(source, progress);
        } catch (IOException | InvalidPathException e) {
            throw unreadable(source, e);
        }
    }

    private static Source local(UploadedFile.SourceFile source, Progress progress) throws IOException {
        Path path = Path.of(source.path());
        Version stat = stat(path);
        var version = new Version(stat.modified(), stat.tag(), stat.size(), scan(path, source.checksum(), progress));
        return new Source(Optional.of(path), new byte[0], version, false);
    }

    private static Source fetched(Proxmox proxmox, UploadedFile.SourceFile source, Progress progress)
            throws IOException {
        Path path = temporaryFile(proxmox.tmpDir());
        try (OutputStream out = Files.newOutputStream(path)) {
            Version version = new Origin(proxmox, source).download(out, progress);
            if (!source.checksum().orElse("").isEmpty()) {
                scan(path, source.checksum(), progress);
            }
            return new Source(Optional.of(path), new byte[0], version, true);
        } catch (IOException | RuntimeException e) {
            Files.delete(path);
            throw e;
        }
    }

    private static Path temporaryFile(Path folder) {
        try {
            return Files.createTempFile(folder, "purlin", ".download");
        } catch (IOException e) {
            throw new ProviderException(
                    "cannot save the download in " + folder + "; set tmpDir to a folder that can be written to", e);
        }
    }

    /** Whether the source now differs from what was uploaded. One that cannot be seen from here has not changed. */
    static boolean hasChanged(Proxmox proxmox, UploadedFile file, long storedSize) {
        UploadedFile.SourceFile source = file.sourceFile().orElseThrow();
        try {
            Version now = source.isUrl() ? new Origin(proxmox, source).version() : stat(Path.of(source.path()));
            if (now.size() >= 0 && now.size() != storedSize) {
                return true;
            }
            if (source.isUrl()) {
                return now.tag().isEmpty()
                        ? differs(file.fileModificationDate(), now.modified())
                        : differs(file.fileTag(), now.tag());
            }
            return differs(file.fileTag(), now.tag())
                    && file.sourceCrc().isPresent()
                    && differs(
                            file.sourceCrc(),
                            scan(
                                    Path.of(source.path()),
                                    Optional.empty(),
                                    new Progress(Duration.ofSeconds(file.timeoutUpload()))));
        } catch (NoSuchFileException onAnotherMachine) {
            return false;
        } catch (IOException | InvalidPathException | ProviderException e) {
            Operation.checkRunning();
            Operation.warn("cannot tell whether sourceFile has changed: " + e.getMessage());
            return false;
        }
    }

    private static boolean differs(Optional<String> recorded, String now) {
        return !now.isEmpty()
                && recorded.filter(before -> !before.isEmpty() && !before.equals(now))
                        .isPresent();
    }

    private static Version stat(Path path) throws IOException {
        Instant modified = Files.getLastModifiedTime(path).toInstant().truncatedTo(ChronoUnit.SECONDS);
        if (!Files.isRegularFile(path)) {
            throw new IOException("it is not a plain file");
        }
        long size = Files.size(path);
        return new Version(modified.toString(), "%x-%x".formatted(modified.getEpochSecond(), size), size, "");
    }

    /** Reads the file through, holds it against the checksum if there is one, and returns its CRC. */
    private static String scan(Path path, Optional<String> checksum, Progress progress) throws IOException {
        String expected = checksum.orElse("");
        var digesting = new DigestOutputStream(OutputStream.nullOutputStream(), sha256());
        digesting.on(!expected.isEmpty());
        var checked = new CheckedOutputStream(digesting, new CRC32C());
        try (InputStream in = Files.newInputStream(path)) {
            progress.copy("checking the source", in, Files.size(path), checked);
        }
        String actual = HexFormat.of().formatHex(digesting.getMessageDigest().digest());
        if (!expected.isEmpty() && !expected.equalsIgnoreCase(actual)) {
            throw new ProviderException("sourceFile.checksum is " + expected + ", but the source's is " + actual
                    + "; nothing was uploaded");
        }
        return Long.toHexString(checked.getChecksum().getValue());
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static ProviderException unreadable(UploadedFile.SourceFile source, Exception e) {
        String why = e instanceof NoSuchFileException ? "there is no such file" : e.toString();
        return new ProviderException(
                "cannot read " + (source.isUrl() ? "the download" : source.path()) + ", which sourceFile.path names: "
                        + why,
                e);
    }

    long size() {
        return version.size();
    }

    Version version() {
        return version;
    }

    InputStream read() throws IOException {
        return path.isPresent() ? Files.newInputStream(path.get()) : new ByteArrayInputStream(raw);
    }

    @Override
    public void close() {
        if (temporary && !path.orElseThrow().toFile().delete()) {
            Operation.warn("cannot delete the temporary file " + path.orElseThrow());
        }
    }
}
