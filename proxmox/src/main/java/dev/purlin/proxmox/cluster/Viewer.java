package dev.purlin.proxmox.cluster;

import dev.purlin.kit.format.Format;

/** A console viewer. Proxmox stores {@code applet} as {@code html5}. */
public final class Viewer implements Format {
    @Override
    public String canonical(String text) {
        return text.equals("applet") ? "html5" : text;
    }
}
