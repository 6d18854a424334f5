package dev.purlin.simulator.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.purlin.simulator.core.Digest;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What the nodes would find at URLs and in registries; nothing is ever fetched. An address that was neither published
 * nor withdrawn holds a made-up file that fits any checksum, so that programs run unchanged.
 */
public final class Web {
    public static final long MADE_UP_SIZE = 64L << 20;

    private final Map<String, String> published = new HashMap<>();
    private final Set<String> withdrawn = new HashSet<>();
    private final Set<String> selfSigned = new HashSet<>();

    public void publish(String address, String content) {
        withdrawn.remove(address);
        published.put(address, content);
    }

    public void withdraw(String address) {
        withdrawn.add(address);
    }

    /** Gives the address a certificate that nobody trusts. */
    public void distrust(String address) {
        selfSigned.add(address);
    }

    /** The status line of a failed request. */
    Optional<String> failure(String address, boolean verify) {
        if (verify && selfSigned.contains(address)) {
            return Optional.of("500 Can't connect (certificate verify failed)");
        }
        return withdrawn.contains(address) ? Optional.of("404 Not Found") : Optional.empty();
    }

    long size(String address) {
        return content(address).map(bytes -> (long) bytes.length).orElse(MADE_UP_SIZE);
    }

    Optional<String> checksum(String address, String algorithm) {
        return content(address)
                .map(Digest.algorithm(algorithm.replace("sha", "SHA-"))::digest)
                .map(HexFormat.of()::formatHex);
    }

    private Optional<byte[]> content(String address) {
        return Optional.ofNullable(published.get(address)).map(text -> text.getBytes(UTF_8));
    }
}
