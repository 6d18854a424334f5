package dev.purlin.proxmox.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;

/** The digest with which Proxmox guards a write. Working it out here spares a read. */
public final class Sha1 {
    private Sha1() {}

    @SuppressWarnings("deprecation") // Proxmox chose the algorithm.
    public static String of(CharSequence text) {
        return Hashing.sha1().hashString(text, UTF_8).toString();
    }
}
