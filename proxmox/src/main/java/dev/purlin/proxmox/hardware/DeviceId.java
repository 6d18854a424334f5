package dev.purlin.proxmox.hardware;

import dev.purlin.kit.format.Format;

/** A vendor's ID with that of one of its products. Proxmox compares it as text, so its case matters. */
public final class DeviceId implements Format {
    @Override
    public String canonical(String text) {
        if (!text.matches("\\p{XDigit}{4}:\\p{XDigit}{4}")) {
            throw new IllegalArgumentException("must be two groups of four hexadecimal digits, as in 8086:15bb");
        }
        return text;
    }
}
