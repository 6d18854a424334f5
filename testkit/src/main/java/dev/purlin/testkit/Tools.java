package dev.purlin.testkit;

import dev.purlin.kit.request.Wait;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Where tests find programs and shared files. */
public final class Tools {
    private Tools() {}

    /** The checkout. */
    public static Path root() {
        return Path.of(System.getProperty("purlin.root", ".")).toAbsolutePath().normalize();
    }

    /** The program that the variable of this name points to, else the one that {@code scripts/install-tools} put there. */
    public static Path program(String name) {
        return program(name, name);
    }

    /** The same for a program that is not named after the tool that brings it. */
    public static Path program(String tool, String name) {
        String own = System.getenv().getOrDefault(name.toUpperCase(Locale.ROOT), "");
        Stream<Path> candidates = own.isEmpty()
                ? Stream.of(root().resolve(".tools/" + tool + "/bin/" + name))
                : Pattern.compile(":")
                        .splitAsStream(own.contains("/") ? root().toString() : System.getenv("PATH"))
                        .map(folder -> Path.of(folder).resolve(own));
        return candidates
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(name + " is missing; run scripts/install-tools " + tool));
    }

    /** Where conda-forge puts OpenTofu's providers. */
    public static Path tofuPlugins() {
        return program("tofu").resolve("../../plugins").normalize();
    }

    /** A file in {@code ../shared}. Without it the test is skipped, except in CI, where it fails. */
    public static Path shared(String file) {
        return findShared(file).orElseGet(() -> Assumptions.abort("skipped: ../shared/" + file + " is not there"));
    }

    /** For checks that run beside a test rather than as one. */
    public static Optional<Path> findShared(String file) {
        Path path = root().resolveSibling("shared").resolve(file);
        if (!Files.exists(path) && "true".equals(System.getenv("CI"))) {
            throw new AssertionError("CI needs ../shared/" + file);
        }
        return Optional.of(path).filter(Files::exists);
    }

    /** Ports that are free now. */
    public static int[] freePorts(int count) {
        var sockets = new ArrayList<ServerSocket>();
        try {
            while (sockets.size() < count) {
                sockets.add(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
            }
            for (ServerSocket socket : sockets) {
                socket.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return sockets.stream().mapToInt(ServerSocket::getLocalPort).toArray();
    }

    public static void deleteTree(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits up to a minute for a condition. */
    public static void await(String what, BooleanSupplier condition) {
        if (!new Wait(Duration.ofMinutes(1), what).until(condition)) {
            throw new AssertionError("gave up waiting for " + what);
        }
    }
}
