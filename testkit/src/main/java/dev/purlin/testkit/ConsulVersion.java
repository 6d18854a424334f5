package dev.purlin.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A release of Consul. */
public record ConsulVersion(int major, int minor, boolean enterprise) {
    private static @Nullable ConsulVersion installed;

    /** That of the program which tests start. */
    public static synchronized ConsulVersion installed() {
        if (installed == null) {
            var command = new ProcessBuilder(Tools.program("consul").toString(), "version").redirectErrorStream(true);
            try (InputStream output = command.start().getInputStream()) {
                installed = parse(new String(output.readAllBytes(), UTF_8));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return installed;
    }

    /** Reads {@code 1.9}, or what {@code consul version} prints. */
    public static ConsulVersion parse(String text) {
        Matcher version =
                Pattern.compile("(?m)^(?:Consul v?)?(\\d+)\\.(\\d+)(\\S*)").matcher(text);
        if (!version.find()) {
            throw new IllegalStateException("CONSUL must name Consul 1.7 or later, but that program says: " + text);
        }
        return new ConsulVersion(
                Integer.parseInt(version.group(1)),
                Integer.parseInt(version.group(2)),
                version.group(3).contains("+ent"));
    }

    /** Whether this has all that the other release has, which is written as {@code 1.9} or {@code 1.11+ent}. */
    public boolean isAtLeast(String release) {
        ConsulVersion other = parse(release);
        return (enterprise || !other.enterprise) && (major == other.major ? minor >= other.minor : major > other.major);
    }
}
