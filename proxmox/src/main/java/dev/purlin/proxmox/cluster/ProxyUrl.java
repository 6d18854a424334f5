package dev.purlin.proxmox.cluster;

import dev.purlin.kit.format.Format;

/** The URL of an HTTP proxy, which may hold a password. */
public final class ProxyUrl implements Format {
    @Override
    public String canonical(String text) {
        if (!text.startsWith("http://")) {
            throw new IllegalArgumentException("must start with http://");
        }
        return text;
    }

    @Override
    public boolean holdsSecret(String text) {
        return text.contains("@");
    }
}
