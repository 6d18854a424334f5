package dev.purlin.testkit;

import dev.purlin.kit.text.Urls;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Notes which resources have been through which of the shared tests, so that a later test can find any that has not. */
public final class Proofs {
    public enum Kind {
        LIFECYCLE,
        FILL
    }

    private Proofs() {}

    static void note(Kind kind, String token) {
        try {
            Files.createDirectories(file(kind, token).getParent());
            Files.writeString(file(kind, token), token);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One line for each, which {@code make soak} counts. */
    static void countFaultedRun() {
        try {
            Files.writeString(
                    Files.createDirectories(Tools.root().resolve("target")).resolve("faulted-runs"),
                    "\n",
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static boolean has(Kind kind, String token) {
        return Files.exists(file(kind, token));
    }

    private static Path file(Kind kind, String token) {
        return Tools.root().resolve("target/proofs/" + kind + "/" + Urls.encode(token));
    }
}
