package dev.purlin.proxmox.ssh;

import dev.purlin.testkit.Tools;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;

/**
 * OpenSSH's programs, where any account can run them. The pinned ones are copied out of the checkout, which another
 * account may be unable to enter, and whose path may hold a space, at which {@code LD_PRELOAD} splits.
 *
 * @param settings the lines that {@code sshd_config} needs for this place
 */
record Installation(Path sshd, String settings) {
    private static final Map<String, String> NEEDED = Map.of("bin", "ssh*", "libexec", "sshd-*", "lib", "*.so*");
    private static Installation found;

    static synchronized Installation get() {
        if (found == null) {
            Path sshd = Tools.program("openssh", "sshd");
            Path pinned = Tools.root().resolve(".tools/openssh");
            found = sshd.startsWith(pinned) ? copy(pinned) : new Installation(sshd, "");
        }
        return found;
    }

    private static Installation copy(Path prefix) {
        try {
            Path copy = opened(Files.createTempDirectory("purlin-openssh"));
            Runtime.getRuntime().addShutdownHook(new Thread(() -> Tools.deleteTree(copy)));
            for (Map.Entry<String, String> part : NEEDED.entrySet()) {
                Path folder = opened(Files.createDirectory(copy.resolve(part.getKey())));
                try (DirectoryStream<Path> files =
                        Files.newDirectoryStream(prefix.resolve(part.getKey()), part.getValue())) {
                    for (Path file : files) {
                        Path target = folder.resolve(file.getFileName());
                        if (Files.isSymbolicLink(file)) {
                            Files.createSymbolicLink(target, Files.readSymbolicLink(file));
                        } else {
                            opened(Files.copy(file, target));
                        }
                    }
                }
            }
            return new Installation(
                    copy.resolve("bin/sshd"),
                    "SshdSessionPath %1$s/libexec/sshd-session\nSshdAuthPath %1$s/libexec/sshd-auth\n".formatted(copy));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path opened(Path path) throws IOException {
        return Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwxr-xr-x"));
    }

    /** A system's {@code sshd} lies apart from its other programs, which are then on the path. */
    String program(String name) {
        return Files.exists(sshd.resolveSibling(name))
                ? sshd.resolveSibling(name).toString()
                : name;
    }

    String nssWrapper() {
        Path own = sshd.resolveSibling("../lib/libnss_wrapper.so");
        return Files.exists(own) ? own.toString() : "libnss_wrapper.so";
    }
}
