package dev.purlin.proxmox.hardware;

import dev.purlin.proxmox.format.Patterned;

/** A vendor's ID with that of one of its products. Proxmox compares it as text, so its case matters. */
public final class DeviceId extends Patterned {
    public DeviceId() {
        super("\\p{XDigit}{4}:\\p{XDigit}{4}", "two groups of four hexadecimal digits, as in 8086:15bb");
    }
}
